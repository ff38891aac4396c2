package dev.capstile.gateway.door.acp;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.gateway.contract.JsonTrees;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What an agent has said of one of its tool calls. Each agent puts it in different members. */
record ToolCallReport(ObjectNode json) {
  /** How agents name the folder of a command in its input. */
  private static final List<String> FOLDER_KEYS =
      List.of(
          "cwd",
          "workdir",
          "workDir",
          "work_dir",
          "workingDirectory",
          "working_directory",
          "working_dir",
          "dir_path",
          "directory",
          "dir",
          "cd");

  /** Kept because opencode names a command's folder at first, but not when it asks permission. */
  private static final String FOLDERS = "workingFolders";

  /** How Claude Code, Reasonix, opencode and Gemini CLI name a tool of the gate's MCP server. */
  private static final Pattern GATED =
      Pattern.compile(
          "(?:mcp__%1$s__|mcp-tool:%1$s/|%1$s_)([\\w-]+)|([\\w-]+) \\(%1$s MCP Server\\)"
              .formatted(Acp.SERVER));

  /** Kept because later titles tell what the call does, such as the command that it runs. */
  private static final String FIRST_TITLE = "firstTitle";

  /** This report with what a later one adds. */
  ToolCallReport with(JsonNode update) {
    ObjectNode merged = JsonTrees.object().setAll(json);
    update.properties().stream()
        .filter(member -> !member.getValue().isNull())
        .forEach(member -> merged.set(member.getKey(), member.getValue()));
    merged.putIfAbsent(FIRST_TITLE, merged.path("title"));
    List<JsonNode> folders =
        FOLDER_KEYS.stream()
            .filter(update.path("rawInput")::hasNonNull)
            .map(update.path("rawInput")::path)
            .toList();
    if (!folders.isEmpty()) {
      merged.putArray(FOLDERS).addAll(folders);
    }
    merged.remove("rawOutput");
    return new ToolCallReport(merged);
  }

  String text(String member) {
    return json.path(member).stringValue("");
  }

  /** Reasonix and opencode send no name, but begin with it as the title. For the record only. */
  Optional<String> nameInTitle() {
    return Optional.of(text(FIRST_TITLE)).filter(title -> title.matches("[a-z_]{1,24}"));
  }

  String kind() {
    return json.path("kind").stringValue("other");
  }

  JsonNode input() {
    return json.path("rawInput");
  }

  /** The gate's tool that this is a call of. A title counts only where no model can have set it. */
  Optional<String> gatedTool() {
    String own = json.path("_meta").path("reasonix.io").path("tool").stringValue(text("name"));
    String name = own.isEmpty() && kind().equals("other") ? text("title") : own;
    Matcher gated =
        GATED.matcher(
            name.equals("use_capability") ? input().path("capability_id").stringValue("") : name);
    return gated.matches()
        ? Optional.of(requireNonNullElse(gated.group(1), gated.group(2)))
        : Optional.empty();
  }

  /** The folders that the call's command is said to run in. */
  Stream<JsonNode> workingFolders() {
    return json.path(FOLDERS).valueStream();
  }
}
