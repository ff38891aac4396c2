package dev.capstile.internal.config;

import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code framework_tools} section: mappings for the tools of Spring AI and LangChain4j. */
public final class FrameworkMappings {
  private final Map<String, YamlNode> entries;
  private final Path root;

  /** Reads every entry, so that a broken one is found before its tool turns up. */
  FrameworkMappings(Map<String, YamlNode> entries, Path root) {
    this.entries = entries;
    this.root = root;
    entries.keySet().forEach(this::builder);
  }

  /** For a harness with no file. */
  public static FrameworkMappings none() {
    return new FrameworkMappings(Map.of(), Path.of("").toAbsolutePath());
  }

  /**
   * The mapping of a tool: what the file says, and what its code declares. Neither can loosen the
   * other, as the needs of both apply and it is a write if either says so.
   */
  public Mapping of(String tool, @Nullable Effect declared, List<String> needs, ToolLabels labels) {
    Mapping.Builder mapping =
        builder(tool).label(inFile -> inFile.equals(ToolLabels.NONE) ? labels : inFile);
    YamlNode entry = entries.get(tool);
    boolean stated = entry != null && entry.find("effect").isPresent();
    if (declared == Effect.WRITE || (declared != null && !stated)) {
      mapping.effect(declared);
    }
    needs.forEach(cap -> mapping.need(new NeedSpec(cap, null, false, Origin.CODE)));
    return mapping.build();
  }

  /** Every need that the file gives some tool. */
  public List<NeedShape> shapes() {
    return entries.keySet().stream()
        .flatMap(tool -> builder(tool).build().shapes().stream())
        .toList();
  }

  /** The same, by the tool's name. */
  public Map<String, List<NeedShape>> needsByTool() {
    return entries.keySet().stream()
        .collect(Collectors.toMap(tool -> tool, tool -> builder(tool).build().shapes()));
  }

  private Mapping.Builder builder(String tool) {
    YamlNode entry = entries.get(tool);
    return (entry == null
            ? Mapping.builder("", tool)
            : MappingReader.read("", tool, entry, List.of()))
        .root(root);
  }
}
