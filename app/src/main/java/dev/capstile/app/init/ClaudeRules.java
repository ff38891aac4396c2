package dev.capstile.app.init;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.client.ClientFiles;
import dev.capstile.app.client.SettingsFile;
import dev.capstile.internal.rules.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Reads {@code permissions} in Claude Code's settings, such as {@code Bash(npm test:*)}. */
record ClaudeRules(PermissionRules rules, ClientFiles files) {
  private static final Pattern RULE = Pattern.compile("(?s)([\\w*-]+)(?:\\((.*)\\))?");

  void read() {
    for (Path file : files.settings()) {
      JsonNode permissions = SettingsFile.read(file).root().path("permissions");
      String root = file.equals(files.hooks(true)) ? files.folder(true).toString() : "{call.cwd}";
      for (Verdict verdict : Verdict.values()) {
        for (JsonNode rule : permissions.path(verdict.code())) {
          String written = rule.asString("").strip();
          rules.add(verdict, written, caps(verdict, written, root));
        }
      }
    }
  }

  private List<String> caps(Verdict verdict, String written, String root) {
    Matcher rule = RULE.matcher(written);
    if (!rule.matches()) {
      return List.of();
    }
    String tool = rule.group(1);
    String what = requireNonNullElse(rule.group(2), "").strip().replaceFirst("^\\*$", "");
    if (tool.startsWith("mcp__")) {
      String[] parts = tool.split("__", 3);
      return rules.serverTool(parts[1], parts.length == 3 ? parts[2] : "*");
    }
    return switch (tool) {
      case "Bash" ->
          what.isEmpty() ? PermissionRules.all(verdict, "shell.run") : command(verdict, what);
      case "Read" -> files(verdict, "fs.read", what, root);
      case "Edit", "Write", "MultiEdit", "NotebookEdit" -> files(verdict, "fs.write", what, root);
      case "WebFetch" -> what.isEmpty() ? PermissionRules.all(verdict, "web.open") : domain(what);
      case "Grep", "Glob", "Monitor" -> List.of();
      default -> what.isEmpty() ? rules.ownTool(tool) : List.of();
    };
  }

  private static List<String> command(Verdict verdict, String line) {
    String start = line.replaceFirst("(:| +)\\*$", "");
    return PermissionRules.command(verdict, List.of(start.split(" +")), line.endsWith("*"));
  }

  /** The patterns are those of .gitignore, where {@code //} starts an absolute path. */
  private List<String> files(Verdict verdict, String name, String pattern, String root) {
    if (pattern.isEmpty()) {
      return PermissionRules.all(verdict, name);
    }
    String path = pattern.replaceFirst("/$", "/**");
    if (path.startsWith("//")) {
      path = path.substring(1);
    } else if (path.startsWith("/")) {
      path = root + path;
    } else if (!path.startsWith("~/")) {
      path = "{call.cwd}/" + (path.contains("/") ? path.replaceFirst("^\\./", "") : "**/" + path);
    }
    // A deny or an ask must also hold at the doors whose calls have no folder.
    if (verdict != Verdict.ALLOW) {
      path =
          path.replace(
              "{call.cwd}",
              files.project().equals(rules.folder()) ? "." : files.project().toString());
    }
    return List.of(name + " on file:" + path);
  }

  private static List<String> domain(String what) {
    return what.matches("domain:[\\w*.-]+")
        ? List.of("web.open on url:https://" + what.substring("domain:".length()) + "/**")
        : List.of();
  }
}
