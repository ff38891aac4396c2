package dev.capstile.app.cli.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.app.cli.Cli;
import dev.capstile.app.cli.CliRun;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A project and a home, with the commands run in this JVM as that home's user. */
final class HookedProject {
  final Path home;
  final Path folder;
  final Path config;
  final Map<String, String> env = new HashMap<>();
  private int uses;

  HookedProject(Path temporary) throws IOException {
    home = temporary.toRealPath();
    folder = Files.createDirectories(home.resolve("it's a project"));
    config = folder.resolve("capstile.yaml");
    env.put("HOME", home.toString());
  }

  /** Writes a configuration in which each client's agent has these keys. */
  void policy(String agent, String... more) throws IOException {
    write(
        "capstile.yaml",
        "version: 1\nagents:\n  claude-code: &a\n%s  codex: *a\n  gemini: *a\n%s"
            .formatted(agent.indent(4), String.join("\n", more)));
  }

  Path write(String file, String text) throws IOException {
    Path path = folder.resolve(file).normalize();
    Files.createDirectories(path.getParent());
    return Files.writeString(path, text);
  }

  String read(String file) throws IOException {
    return Files.readString(folder.resolve(file));
  }

  /** Runs a command on the configuration. */
  CliRun run(String... words) {
    return withInput("", words);
  }

  /** Runs a command that takes the project too. */
  CliRun inProject(String... words) {
    return run(with(words, "--project", folder.toString()));
  }

  /** An event before a tool, in the project's folder. {@code input} is JSON with ' for ". */
  ObjectNode before(String client, String tool, String input) {
    ObjectNode event =
        JsonTrees.object()
            .put("hook_event_name", client.equals("gemini") ? "BeforeTool" : "PreToolUse")
            .put("session_id", "s1")
            .put("cwd", folder.toString())
            .put("tool_name", tool);
    if (!client.equals("gemini")) {
      event.put("tool_use_id", "use" + uses++).put("permission_mode", "bypassPermissions");
    }
    return event.set("tool_input", Json.MAPPER.readTree(input.replace('\'', '"')));
  }

  CliRun hook(String client, Object event, String... flags) {
    String[] words = {
      "hook", "--client", client, "--agent", client, "--project", folder.toString()
    };
    return withInput(event.toString(), with(words, flags));
  }

  CliRun use(String client, String tool, String input, String... flags) {
    return hook(client, before(client, tool, input), flags);
  }

  /** One member of each call in the audit. */
  List<Object> audit(String member) {
    return run("audit", "--json").jsonLines().stream().map(call -> call.get(member)).toList();
  }

  private CliRun withInput(String input, String... words) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var terminal = new Terminal(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err);
    int code = Cli.run(terminal.withEnvironment(env), with(words, "-c", config.toString()));
    return new CliRun(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static String[] with(String[] words, String... more) {
    return Stream.concat(Stream.of(words), Stream.of(more)).toArray(String[]::new);
  }
}
