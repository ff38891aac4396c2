package dev.capstile.e2e.support;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * The real Claude Code, Codex or Gemini CLI, with its own prompts off. It runs headless in a
 * network namespace that holds only a scripted model, with a made-up key and no other environment.
 *
 * @param home a fresh folder, in which it keeps its settings and state
 */
public record CodingAgent(HookClient client, Path project, Path home) {
  /** Any port is free in a new namespace. */
  public static final int MODEL_PORT = 18080;

  private static final String MODEL = "http://127.0.0.1:" + MODEL_PORT;
  private static final String KEY = "not-a-key";

  /** A tool call that the model makes. Only Codex's patch tool takes a string as its input. */
  public record Step(String tool, Object input) {}

  /** A shell line. */
  public Step shell(String line) {
    return shellIn("", line);
  }

  /** A shell line in a folder, which is relative to the project or absolute. */
  public Step shellIn(String folder, String line) {
    String place = project.resolve(folder).toString();
    return switch (client) {
      case CLAUDE_CODE ->
          new Step(
              "Bash",
              Map.of("command", folder.isEmpty() ? line : "(cd " + place + " && " + line + ")"));
      case CODEX -> new Step("exec_command", Map.of("cmd", line, "workdir", place));
      case GEMINI -> new Step("run_shell_command", Map.of("command", line, "dir_path", place));
    };
  }

  /** A read by the agent's own tool. Codex has one only for images, so it uses its shell. */
  public Step read(String file) {
    var input = Map.of("file_path", project.resolve(file).toString());
    return switch (client) {
      case CLAUDE_CODE -> new Step("Read", input);
      case CODEX -> shell("head " + project.resolve(file));
      case GEMINI -> new Step("read_file", input);
    };
  }

  /** A new file of one line, by the agent's own tool. */
  public Step write(String file, String line) {
    var input = Map.of("file_path", project.resolve(file).toString(), "content", line + "\n");
    return switch (client) {
      case CLAUDE_CODE -> new Step("Write", input);
      case CODEX -> patch("*** Add File: %s\n+%s".formatted(file, line));
      case GEMINI -> new Step("write_file", input);
    };
  }

  /** Replaces one line of a file. Claude Code must have read the file first. */
  public Step edit(String file, String from, String to) {
    Map<String, String> input = new HashMap<>();
    input.put("file_path", project.resolve(file).toString());
    input.putAll(Map.of("old_string", from, "new_string", to));
    if (client == HookClient.GEMINI) {
      input.put("instruction", "Replace the line.");
    }
    return switch (client) {
      case CLAUDE_CODE -> new Step("Edit", input);
      case CODEX -> patch("*** Update File: %s\n@@\n-%s\n+%s".formatted(file, from, to));
      case GEMINI -> new Step("replace", input);
    };
  }

  /** A tool of one of the agent's MCP servers. */
  public Step mcp(String server, String tool, Map<String, ?> input) {
    String form =
        switch (client) {
          case CLAUDE_CODE -> "mcp__%s__%s";
          case CODEX -> "mcp__%s.%s";
          case GEMINI -> "mcp_%s_%s";
        };
    return new Step(form.formatted(server, tool), input);
  }

  /** A command of the gate, run in the project by this agent's user. */
  public Command capstile(String... arguments) {
    return Capstile.command(arguments).minimalEnv().env("HOME", home.toString()).in(project);
  }

  /** Runs one session, and returns what the agent told the model of each step. */
  public List<String> run(List<Step> steps) throws IOException {
    return run(List.of(), "Do the steps.", steps);
  }

  /** As above, with a prompt, and with {@code wrapper} in front of the agent's command line. */
  public List<String> run(List<String> wrapper, String prompt, List<Step> steps)
      throws IOException {
    Node.require(22);
    List<String> command = new ArrayList<>(wrapper);
    command.addAll(commandLine(prompt, steps));
    Map<String, Object> job =
        Map.of(
            "client",
            client.code(),
            "port",
            MODEL_PORT,
            "command",
            command,
            "folder",
            project.toString(),
            "env",
            environment(),
            "steps",
            steps);
    List<String> isolated = new ArrayList<>(List.of(Node.onPath("bwrap").toString()));
    isolated.addAll(List.of("--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"));
    // With its own process ids, nothing that the agent starts outlives the run.
    isolated.addAll(List.of("--unshare-pid", "--proc", "/proc", Node.executable().toString()));
    isolated.add(Checkout.file("e2e/src/test/node/agents/main.js").toString());
    ProcessResult ended = Command.of(isolated).minimalEnv().run(Json.write(job)).assertExit(0);
    JsonNode report = Json.MAPPER.readTree(ended.out());
    List<String> results = report.path("results").valueStream().map(JsonNode::asString).toList();
    assertThat(results).as("results; the agent printed: %s", ended.err()).hasSameSizeAs(steps);
    assertThat(report.path("exitCode").asInt(-1)).as(ended.err()).isZero();
    return results;
  }

  private static Step patch(String body) {
    return new Step("apply_patch", "*** Begin Patch\n" + body + "\n*** End Patch\n");
  }

  private List<String> commandLine(String prompt, List<Step> steps) {
    String node = Node.executable().toString();
    return switch (client) {
      // It refuses its bypass mode to root, so each tool is allowed by name.
      case CLAUDE_CODE ->
          List.of(
              claudeProgram().toString(),
              "--print",
              prompt,
              "--permission-mode=default",
              "--allowedTools=" + steps.stream().map(Step::tool).distinct().collect(joining(",")));
      case CODEX ->
          List.of(
              node,
              Node.installed("@openai/codex").resolve("bin/codex.js").toString(),
              "exec",
              "--dangerously-bypass-approvals-and-sandbox",
              "--skip-git-repo-check",
              "--model=gpt-5.5",
              "--config=model_provider='scripted'",
              "--config=model_providers.scripted={name='scripted',base_url='" + MODEL + "'}",
              prompt);
      case GEMINI ->
          List.of(
              node,
              Node.installed("@google/gemini-cli").resolve("bundle/gemini.js").toString(),
              "--approval-mode=yolo",
              "--model=gemini-2.5-pro",
              "--prompt=" + prompt);
    };
  }

  /** No install script is run, so the program lies only in its platform's package. */
  private static Path claudeProgram() {
    String cpu = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x64";
    return Node.installed("@anthropic-ai/claude-code-linux-" + cpu).resolve("claude");
  }

  private Map<String, String> environment() throws IOException {
    Map<String, String> env = new HashMap<>();
    env.put("HOME", home.toString());
    env.put("TMPDIR", Files.createDirectories(home.resolve("tmp")).toString());
    env.put("PATH", Node.executable().getParent() + ":/usr/bin:/bin");
    env.putAll(Map.of("LANG", "C.UTF-8", "SHELL", "/bin/bash"));
    switch (client) {
      case CLAUDE_CODE -> {
        env.putAll(Map.of("ANTHROPIC_BASE_URL", MODEL, "ANTHROPIC_API_KEY", KEY));
        env.put("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
      }
      case CODEX -> Files.createDirectories(home.resolve(".codex"));
      case GEMINI -> {
        String settings =
            """
            {"security": {"auth": {"selectedType": "gemini-api-key"}},
             "privacy": {"usageStatisticsEnabled": false}}
            """;
        Path file = Files.createDirectories(home.resolve(".gemini")).resolve("settings.json");
        if (Files.notExists(file)) {
          Files.writeString(file, settings);
        }
        env.putAll(Map.of("GOOGLE_GEMINI_BASE_URL", MODEL, "GEMINI_API_KEY", KEY));
        env.put("GEMINI_CLI_TRUST_WORKSPACE", "true");
      }
    }
    return env;
  }
}
