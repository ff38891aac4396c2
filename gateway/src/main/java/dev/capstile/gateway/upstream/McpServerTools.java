package dev.capstile.gateway.upstream;

import static java.util.stream.Collectors.toSet;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.upstream.content.ContentRequest;
import dev.capstile.gateway.upstream.content.ContentTool;
import dev.capstile.gateway.upstream.mcp.HostedServer;
import dev.capstile.gateway.upstream.mcp.ServerTool;
import dev.capstile.gateway.upstream.oauth.ServerSignIn;
import dev.capstile.gateway.upstream.oauth.SignIns;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource.Unreachable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What an MCP server has, under the names, mappings and timeout that one configuration gives them.
 */
final class McpServerTools implements ServerTools {
  private final ServerSpec spec;
  private final HostedServer server;
  private final long maxRequest;
  private final ToolFilter filter;
  private final boolean pinned;
  private final String stem;
  private final Set<String> reportedClashes = ConcurrentHashMap.newKeySet();
  private List<JsonNode> listed = List.of();
  private Map<String, GatedTool> byName;

  McpServerTools(ServerSpec spec, HostedServer server, ServerSpec.Mcp kind) {
    this.filter = kind.filter();
    this.pinned = kind.pinned();
    this.spec = spec;
    this.server = server;
    this.maxRequest = kind.maxRequest();
    this.stem = ToolNames.stem(spec.prefix());
    this.byName = withSignInTool(new LinkedHashMap<>());
  }

  String name() {
    return spec.name();
  }

  HostedServer server() {
    return server;
  }

  void start() {
    server.start(spec.timeout());
  }

  void awaitFirstStart() {
    server.awaitFirstStart(spec.timeout());
  }

  /** The name under which a tool or a prompt is offered. */
  String offered(String ownName) {
    return ToolNames.of(spec.prefix(), ownName);
  }

  CompletableFuture<List<JsonNode>> list(ContentDirectory.Kind kind, boolean fresh) {
    return server.list(kind, fresh, spec.timeout());
  }

  /** The tools that stand for its resources, prompts and completion. */
  List<GatedTool> uses() {
    return Stream.of(ContentRequest.values())
        .map(use -> new ContentTool(server, use, spec.timeout(), maxRequest).gated(spec.mappings()))
        .toList();
  }

  @Override
  public String stem() {
    return stem;
  }

  @Override
  public void refresh() {
    server.refreshTools();
  }

  @Override
  public Map<String, GatedTool> toolsIfUp() {
    return gated(server.toolsIfUp(spec.timeout()).orElse(List.of()));
  }

  @Override
  public Optional<GatedTool> find(String name) throws Unreachable {
    if (server.perActor().isPresent() && name.equals(offered(SignIns.TOOL))) {
      return Optional.of(SignInTool.of(spec, server.perActor().get(), List.of()));
    }
    try {
      return Optional.ofNullable(gated(server.tools(spec.timeout())).get(name));
    } catch (Unreachable down) {
      // Only a call that has passed the gate is told its actor's link.
      ServerSignIn signIn =
          server.perActor().filter(ServerSignIn::hasNobody).orElseThrow(() -> down);
      return Optional.of(name.substring(stem.length()))
          .filter(filter::admits)
          .map(ownName -> SignInTool.standIn(spec, signIn, ownName));
    }
  }

  @Override
  public void reportClash(String name) {
    if (reportedClashes.add(name)) {
      server.warn(ServerTools.clash(name));
    }
  }

  private synchronized Map<String, GatedTool> gated(List<JsonNode> tools) {
    if (!tools.equals(listed)) {
      Map<String, GatedTool> named = new LinkedHashMap<>();
      Set<String> clashes = new HashSet<>();
      Set<String> ownNames =
          tools.stream().map(tool -> tool.path("name").stringValue("")).collect(toSet());
      for (JsonNode tool : tools) {
        if (tool.path("name").isString() && filter.admits(tool.path("name").stringValue())) {
          GatedTool gated = gated(tool, ownNames);
          if (named.put(gated.name(), gated) != null) {
            clashes.add(gated.name());
          }
        }
      }
      named.keySet().removeAll(clashes);
      clashes.forEach(this::reportClash);
      byName = withSignInTool(named);
      listed = tools;
    }
    return byName;
  }

  private Map<String, GatedTool> withSignInTool(Map<String, GatedTool> tools) {
    server
        .perActor()
        .map(signIn -> SignInTool.of(spec, signIn, tools.values()))
        .ifPresent(tool -> tools.put(tool.name(), tool));
    return tools;
  }

  private GatedTool gated(JsonNode tool, Set<String> ownNames) {
    String ownName = tool.path("name").stringValue();
    Map<String, @Nullable Object> definition = JsonTrees.toMap(tool);
    definition.remove("name");
    List<String> misspelt = spec.restricted().meantFor(ownName, offered(ownName), ownNames);
    Mapping mapping = spec.mappings().forListedTool(ownName, definition, misspelt);
    return new GatedTool(
        offered(ownName),
        ownName,
        Json.freezeObject(definition),
        mapping,
        true,
        new ServerTool(
            server, ownName, mapping.effect(), spec.timeout(), maxRequest, pinned ? tool : null));
  }
}
