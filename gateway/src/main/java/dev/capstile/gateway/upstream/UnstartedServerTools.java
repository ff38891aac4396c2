package dev.capstile.gateway.upstream;

import dev.capstile.call.Call;
import dev.capstile.gateway.upstream.declared.DeclaredTool;
import dev.capstile.gateway.upstream.declared.PreparedRequest;
import dev.capstile.gateway.upstream.declared.RequestFactory;
import dev.capstile.gateway.upstream.profile.ServerMappings;
import dev.capstile.gateway.upstream.setting.Timeouts;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.internal.tool.ToolSource.Unreachable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A server's tools as its mappings describe them. That is enough to decide a call, and takes
 * neither the server nor its address and secrets. None of them can be run.
 */
public final class UnstartedServerTools implements ServerTools {
  /** The tools of all servers, and the profiles that they were read from. */
  public record Tools(ToolSource source, List<Path> ownFiles) {}

  private static final RequestFactory NOWHERE =
      new RequestFactory() {
        @Override
        public PreparedRequest prepare(Call call, Traceparent trace) {
          throw new IllegalStateException("its server was never started");
        }

        @Override
        public void check(Call call) {}
      };

  private final String prefix;
  private final boolean listsItsOwn;
  private final ServerMappings mappings;
  private final ToolFilter filter;
  private final List<UnstartedServerTools> all;
  private final Map<String, GatedTool> byName = new LinkedHashMap<>();

  private UnstartedServerTools(
      String name, YamlNode server, Path folder, List<UnstartedServerTools> all) {
    this.all = all;
    prefix = ServerReader.prefix(name, server);
    listsItsOwn = listsItsOwn(server);
    filter = ToolFilter.read(name, server);
    Map<String, YamlNode> declared = listsItsOwn ? Map.of() : server.entries("tools");
    mappings = mappings(name, server, folder);
    for (String ownName : mappings.mapped()) {
      if (filter.admits(ownName)) {
        GatedTool tool = tool(ownName, declared.get(ownName));
        byName.put(tool.name(), tool);
      }
    }
  }

  static boolean listsItsOwn(YamlNode server) {
    return server.find("command").or(() -> server.find("url")).isPresent();
  }

  /** The mappings of a server of any kind, which take none of its secrets to read. */
  public static ServerMappings mappings(String name, YamlNode server, Path folder) {
    Map<String, YamlNode> declared = listsItsOwn(server) ? Map.of() : server.entries("tools");
    // What says how a declared tool is sent is for its kind to check.
    List<String> otherKeys =
        declared.values().stream()
            .flatMap(tool -> tool.entries().keySet().stream())
            .distinct()
            .toList();
    return ServerMappings.read(name, server, ServerReader.cwd(server, folder), otherKeys);
  }

  /** Reads of the {@code servers} section only what a decision depends on. */
  public static Tools read(Optional<YamlNode> servers, Path folder) {
    List<UnstartedServerTools> all = new ArrayList<>();
    servers.stream()
        .flatMap(ServerSpec::enabled)
        .forEach(
            entry ->
                all.add(new UnstartedServerTools(entry.getKey(), entry.getValue(), folder, all)));
    return new Tools(
        new ToolCatalog(List.copyOf(all), List.of()),
        all.stream().flatMap(server -> server.mappings.ownFiles().stream()).toList());
  }

  @Override
  public String stem() {
    return ToolNames.stem(prefix);
  }

  @Override
  public Map<String, GatedTool> toolsIfUp() {
    return byName;
  }

  /** An MCP server is taken to have any tool that its prefix and its filter admit. */
  @Override
  public Optional<GatedTool> find(String name) throws Unreachable {
    if (byName.containsKey(name) || !mayHave(name)) {
      return Optional.ofNullable(byName.get(name));
    }
    if (ToolCatalog.owners(all, name).stream().filter(owner -> owner.mayHave(name)).count() > 1) {
      throw new Unreachable(
          "several servers might have this tool; map it under its server's 'tools'");
    }
    return Optional.of(tool(name.substring(prefix.length()), null));
  }

  @Override
  public void reportClash(String name) {
    // Nobody lists these tools, and a call of this one is unknown_tool.
  }

  private boolean mayHave(String name) {
    return listsItsOwn && name.startsWith(prefix) && filter.admits(name.substring(prefix.length()));
  }

  private GatedTool tool(String ownName, @Nullable YamlNode declaration) {
    YamlNode entry =
        declaration == null ? Yaml.literal(ownName, Map.of(), mappings.root()) : declaration;
    var tool =
        new DeclaredTool(
            ownName, entry, NOWHERE, mappings.forTool(ownName, Map.of()), Timeouts.DEFAULT);
    return new GatedTool(
        ToolNames.of(prefix, ownName),
        ownName,
        tool.definition(),
        mappings.forTool(ownName, tool.definition()),
        listsItsOwn,
        tool);
  }
}
