package dev.capstile.app.init;

import dev.capstile.app.client.ClientFiles;
import dev.capstile.app.client.SettingsFile;
import dev.capstile.gateway.upstream.profile.ClientProfile;
import dev.capstile.internal.rules.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads Gemini CLI's lists of allowed and excluded tools, and the rules of its policy files. */
record GeminiRules(PermissionRules rules, ClientFiles files) {
  private static final Pattern LISTED = Pattern.compile("(?s)([\\w-]+)\\((.+)\\)");
  private static final List<String> UNDERSTOOD =
      List.of("toolName", "mcpName", "commandPrefix", "decision", "priority", "denyMessage");

  void read() {
    for (Path file : files.settings()) {
      JsonNode tools = SettingsFile.read(file).root().path("tools");
      texts(tools.path("allowed")).forEach(rule -> addListed(Verdict.ALLOW, rule));
      texts(tools.path("exclude")).forEach(rule -> addListed(Verdict.DENY, rule));
    }
    for (boolean user : List.of(true, false)) {
      for (Path file : PermissionRules.filesIn(files.folder(user).resolve("policies"), ".toml")) {
        SettingsFile.read(file).root().path("rule").forEach(this::addFromPolicy);
      }
    }
  }

  private void addListed(Verdict verdict, String written) {
    Matcher listed = LISTED.matcher(written);
    rules.add(
        verdict,
        written,
        listed.matches()
            ? command(verdict, listed.group(1), listed.group(2))
            : tool(verdict, written));
  }

  private void addFromPolicy(JsonNode rule) {
    Verdict verdict =
        switch (rule.path("decision").asString("")) {
          case "allow" -> Verdict.ALLOW;
          case "deny" -> Verdict.DENY;
          default -> Verdict.ASK;
        };
    List<String> caps = new ArrayList<>();
    List<String> tools = rule.has("toolName") ? texts(rule.path("toolName")) : List.of("*");
    if (rule.has("commandPrefix")) {
      texts(rule.path("commandPrefix"))
          .forEach(start -> caps.addAll(command(verdict, "run_shell_command", start)));
    } else if (rule.has("mcpName")) {
      tools.forEach(tool -> caps.addAll(rules.serverTool(rule.path("mcpName").asString(""), tool)));
    } else {
      tools.forEach(tool -> caps.addAll(tool(verdict, tool)));
    }
    rules.add(
        verdict, rule.toString(), UNDERSTOOD.containsAll(rule.propertyNames()) ? caps : List.of());
  }

  private static List<String> command(Verdict verdict, String tool, String start) {
    return tool.matches("run_shell_command|ShellTool") && !start.contains("*")
        ? PermissionRules.command(verdict, List.of(start.strip().split(" +")), true)
        : List.of();
  }

  private List<String> tool(Verdict verdict, String tool) {
    return switch (tool) {
      case "run_shell_command", "ShellTool" -> PermissionRules.all(verdict, "shell.run");
      case "web_fetch" -> PermissionRules.all(verdict, "web.open");
      // One capability covers several of the mapped tools, so no rule can name just one of them.
      default ->
          ClientProfile.of("gemini").mapped().contains(tool) ? List.of() : rules.ownTool(tool);
    };
  }

  private static List<String> texts(JsonNode oneOrMore) {
    return (oneOrMore.isString() ? Stream.of(oneOrMore) : oneOrMore.valueStream())
        .map(item -> item.asString(""))
        .toList();
  }
}
