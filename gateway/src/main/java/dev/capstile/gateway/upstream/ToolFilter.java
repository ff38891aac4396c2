package dev.capstile.gateway.upstream;

import dev.capstile.internal.config.YamlNode;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which of a server's tools are offered, by their own names.
 *
 * @param only null for all of them
 */
public record ToolFilter(@Nullable List<String> only, List<String> except) {
  static ToolFilter read(String name, YamlNode server) {
    for (String key : List.of("only_tools", "except_tools")) {
      for (YamlNode tool : server.names(key)) {
        if (tool.text().matches(".*[*?|].*|(mcp__)?" + Pattern.quote(name) + "__.*")) {
          throw tool.origin()
              .error(
                  "'%s' lists the server's own tool names in full, with no wildcard and no prefix"
                      .formatted(key));
        }
      }
    }
    return new ToolFilter(
        server.find("only_tools").map(_ -> server.texts("only_tools")).orElse(null),
        server.texts("except_tools"));
  }

  public boolean admits(String ownName) {
    return (only == null || only.contains(ownName)) && !except.contains(ownName);
  }
}
