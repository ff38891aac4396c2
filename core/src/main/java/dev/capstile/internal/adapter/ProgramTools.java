package dev.capstile.internal.adapter;

import dev.capstile.internal.config.FrameworkMappings;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource;
import java.util.List;
import java.util.Optional;

/**
 * A harness's own tools, with the mappings for its frameworks' tools. They travel together, so a
 * call gets its rules and its mapping from one version of the file.
 */
public record ProgramTools(ToolSource own, FrameworkMappings mappings) implements ToolSource {
  static FrameworkMappings mappingsOf(ToolSource tools) {
    return ((ProgramTools) tools).mappings;
  }

  @Override
  public List<GatedTool> list() {
    return own.list();
  }

  @Override
  public Optional<GatedTool> find(String name) throws Unreachable {
    return own.find(name);
  }
}
