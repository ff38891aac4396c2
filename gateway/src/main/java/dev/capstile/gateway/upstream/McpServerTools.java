package dev.capstile.gateway.upstream;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.ContentDirectory;
import dev.capstile.gateway.upstream.content.ContentRequest;
import dev.capstile.gateway.upstream.content.ContentTool;
import dev.capstile.gateway.upstream.mcp.HostedServer;
import dev.capstile.gateway.upstream.mcp.ServerTool;
import dev.capstile.gateway.upstream.oauth.ServerSignIn;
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
  private final Optional<GatedTool> signInTool;
  private final Set<String> reportedClashes = ConcurrentHashMap.newKeySet();
  private List<JsonNode> listed = List.of();
  private Map<String, GatedTool> byName = Map.of();

  McpServerTools(ServerSpec spec, HostedServer server, ServerSpec.Mcp kind) {
    this.filter = kind.filter();
    this.pinned = kind.pinned();
    this.spec = spec;
    this.server = server;
    this.maxRequest = kind.maxRequest();
    this.stem = ToolNames.stem(spec.prefix());
    this.signInTool = server.perActor().map(signIn -> SignInTool.of(spec, signIn));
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
    Map<String, GatedTool> tools =
        server.toolsIfUp(spec.timeout()).map(this::gated).orElse(Map.of());
    if (signInTool.isEmpty()) {
      return tools;
    }
    Map<String, GatedTool> all = new LinkedHashMap<>(tools);
    all.put(signInTool.get().name(), signInTool.get());
    return all;
  }

  @Override
  public Optional<GatedTool> find(String name) throws Unreachable {
    if (signInTool.filter(tool -> tool.name().equals(name)).isPresent()) {
      return signInTool;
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
      for (JsonNode tool : tools) {
        if (tool.path("name").isString() && filter.admits(tool.path("name").stringValue())) {
          GatedTool gated = gated(tool);
          if (named.put(gated.name(), gated) != null) {
            clashes.add(gated.name());
          }
        }
      }
      named.keySet().removeAll(clashes);
      clashes.forEach(this::reportClash);
      byName = named;
      listed = tools;
    }
    return byName;
  }

  private GatedTool gated(JsonNode tool) {
    String ownName = tool.path("name").stringValue();
    Map<String, @Nullable Object> definition = JsonTrees.toMap(tool);
    definition.remove("name");
    Mapping mapping = spec.mappings().forTool(ownName, definition);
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
