package dev.capstile.gateway.upstream;

import dev.capstile.call.Call;
import dev.capstile.gateway.upstream.declared.DeclaredTool;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tools that the configuration itself declares, which are known without asking a server. */
final class DeclaredServerTools implements ServerTools {
  private final String server;
  private final String stem;
  private final Consumer<String> log;
  private final Map<String, GatedTool> byName = new LinkedHashMap<>();
  private final Set<String> reportedClashes = ConcurrentHashMap.newKeySet();

  DeclaredServerTools(
      ServerSpec spec,
      List<DeclaredTool> tools,
      HeldCredentials credentials,
      Consumer<String> log) {
    this.server = spec.name();
    this.stem = ToolNames.stem(spec.prefix());
    this.log = log;
    for (DeclaredTool tool : tools) {
      String name = ToolNames.of(spec.prefix(), tool.name());
      Mapping mapping = spec.mappings().forTool(tool.name(), tool.definition(), tool.sent());
      byName.put(
          name,
          new GatedTool(
              name,
              tool.name(),
              credentials.mask(tool.definition()),
              mapping,
              false,
              new MaskedTool(tool, credentials)));
    }
  }

  @Override
  public String stem() {
    return stem;
  }

  @Override
  public Map<String, GatedTool> toolsIfUp() {
    return byName;
  }

  @Override
  public Optional<GatedTool> find(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  @Override
  public void reportClash(String name) {
    if (reportedClashes.add(name)) {
      log.accept("[" + server + "] " + ServerTools.clash(name));
    }
  }

  private record MaskedTool(DeclaredTool tool, HeldCredentials credentials) implements ToolRunner {
    @Override
    public boolean relaysArguments() {
      return tool.relaysArguments();
    }

    @Override
    public boolean hasDerivedSchema() {
      return tool.hasDerivedSchema();
    }

    @Override
    public void check(Call call, Map<String, @Nullable Object> resolved) throws Refusal {
      tool.check(call, resolved);
    }

    @Override
    public ToolReply run(ToolInvocation invocation) {
      return credentials.mask(tool.run(invocation));
    }
  }
}
