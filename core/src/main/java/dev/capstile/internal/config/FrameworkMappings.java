package dev.capstile.internal.config;

import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.MappingBuilder;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The {@code framework_tools} section: mappings for the tools of Spring AI and LangChain4j. */
public final class FrameworkMappings {
  private final Map<String, YamlNode> entries;
  private final Path root;
  private final List<ToolAnnotations> declared;

  /** A provider lists its tools anew for each request, and conditions are slow to compile. */
  private final Map<ToolAnnotations, Mapping> compiled = new ConcurrentHashMap<>();

  /** Reads every entry, so that a broken one is found before its tool turns up. */
  FrameworkMappings(Map<String, YamlNode> entries, Path root, List<ToolAnnotations> declared) {
    this.declared = declared;
    this.entries = entries;
    this.root = root;
    entries.keySet().forEach(this::builder);
  }

  /** For a harness with no file. */
  public static FrameworkMappings none() {
    return new FrameworkMappings(Map.of(), Path.of("").toAbsolutePath(), List.of());
  }

  /**
   * The mapping of a tool: what the file says, and what its code declares. Neither can loosen the
   * other, as the needs of both apply and it is a write if either says so.
   */
  public Mapping of(ToolAnnotations tool) {
    return compiled.computeIfAbsent(tool, this::compile);
  }

  /** The mapping of each tool that the file names, or that was read from a program's classes. */
  public Map<String, Mapping> byTool() {
    Map<String, Mapping> all = new TreeMap<>();
    entries.keySet().forEach(tool -> all.put(tool, builder(tool).build()));
    declared.forEach(tool -> all.put(tool.name(), of(tool)));
    return all;
  }

  /** Every need of those tools. */
  public List<NeedShape> shapes() {
    return byTool().values().stream().flatMap(tool -> tool.shapes().stream()).toList();
  }

  /** The same, by the tool's name. */
  public Map<String, List<NeedShape>> needsByTool() {
    return byTool().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, tool -> tool.getValue().shapes()));
  }

  private Mapping compile(ToolAnnotations tool) {
    MappingBuilder mapping =
        builder(tool.name())
            .label(inFile -> inFile.equals(ToolLabels.NONE) ? tool.labels() : inFile);
    YamlNode entry = entries.get(tool.name());
    boolean stated = entry != null && entry.find("effect").isPresent();
    Effect effect = tool.effect();
    if (effect == Effect.WRITE || (effect != null && !stated)) {
      mapping.effect(effect);
    }
    tool.needs().forEach(cap -> mapping.need(new NeedSpec(cap, null, false, Origin.CODE)));
    return mapping.build();
  }

  private MappingBuilder builder(String tool) {
    YamlNode entry = entries.get(tool);
    return (entry == null
            ? Mapping.builder("", tool)
            : MappingReader.read("", tool, entry, List.of()))
        .root(root);
  }
}
