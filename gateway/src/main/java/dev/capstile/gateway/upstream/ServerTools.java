package dev.capstile.gateway.upstream;

import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolSource.Unreachable;
import java.util.Map;
import java.util.Optional;

/** The tools of one server, under the names that callers use. */
interface ServerTools {

  /** What all of its tools' names start with. */
  String stem();

  /** Starts to ask for the tools again if their list is old. {@link #toolsIfUp} waits for that. */
  default void refresh() {}

  /** The tools by name, in the server's order; none if the server has never been up. */
  Map<String, GatedTool> toolsIfUp();

  /** The tool of this name, for which it may be worth waiting for the server. */
  Optional<GatedTool> find(String name) throws Unreachable;

  /** Logs, once for each name, that a tool is left out because another has its name. */
  void reportClash(String name);

  static String clash(String name) {
    return "not offering " + name + ": the name is not this server's alone";
  }
}
