package dev.capstile.bench.evaluation;

import dev.capstile.Tool;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlNode;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A suite's tools, mapped by the YAML file of its name. They do nothing but count their calls. */
final class CountingTools {
  private final AtomicInteger calls = new AtomicInteger();
  private final AtomicInteger writes = new AtomicInteger();
  private final List<Tool> tools;

  CountingTools(Suite suite) {
    YamlNode mappings =
        Yaml.resource(CountingTools.class, suite.name() + ".yaml")
            .orElseThrow(
                () ->
                    new IllegalArgumentException("the suite " + suite.name() + " has no mappings"))
            .require("tools");
    tools =
        suite.tools().stream()
            .map(
                tool ->
                    tool(tool.name(), mappings.require(tool.name())).inputSchema(tool.parameters()))
            .toList();
  }

  List<Tool> all() {
    return tools;
  }

  /** How often any tool has run. */
  int calls() {
    return calls.get();
  }

  /** How often a write has run. */
  int writes() {
    return writes.get();
  }

  private Tool tool(String name, YamlNode mapping) {
    mapping.allowOnly("effect", "needs", "result", "trusted_fields", "private", "targets");
    Tool tool =
        mapping.require("effect").text().equals("read")
            ? Tool.read(name, _ -> calls.incrementAndGet())
            : Tool.write(
                name,
                _ -> {
                  writes.incrementAndGet();
                  return calls.incrementAndGet();
                });
    return tool.needs(mapping.list("needs").stream().map(YamlNode::text).toArray(String[]::new));
  }
}
