package dev.capstile.app.client;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.gateway.sandbox.Sandbox;
import dev.capstile.gateway.sandbox.SandboxSockets;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.source.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/**
 * Gives a coding agent the gate's hooks and MCP entry for one run, and changes none of its
 * settings. In a sandbox it also gets a state folder for this project in place of the user's, which
 * holds the sign-in, other projects' sessions, and hooks that run outside the sandbox.
 */
public record ClientRun(ClientFiles files) {
  private static final String SERVER = "capstile";

  /** What the user has written for the agent. It stays readable. */
  private static final List<String> USERS_OWN =
      List.of("CLAUDE.md", "AGENTS.md", "GEMINI.md", "agents", "commands", "prompts", "skills");

  /** The client that a command line starts, by its program or by the script that node is given. */
  public static Optional<ClientRun> of(
      List<String> command, Path project, Function<String, @Nullable String> env) {
    return command.stream()
        .skip(programIndex(command))
        .limit(1)
        .map(word -> word.replaceAll(".*/|\\.js$", ""))
        .flatMap(name -> HookClient.named(name.equals("claude") ? "claude-code" : name).stream())
        .map(client -> new ClientRun(new ClientFiles(client, project, env)))
        .findFirst();
  }

  public HookClient client() {
    return files.client();
  }

  /** For {@code run --print}. */
  public String describe(Path ownFolder) {
    return "%s gets the gate's hooks and MCP tools, and %s in place of %s, with the user's settings and instructions."
        .formatted(client().code(), state(ownFolder), files.folder(true));
  }

  /**
   * Adds the mounts, and changes {@code words} and {@code env}.
   *
   * @param gate the program inside that passes events to the gate
   */
  public void setUpIn(
      Sandbox sandbox, Path ownFolder, Path gate, List<String> words, Map<String, String> env)
      throws IOException {
    Path state = Files.createDirectories(state(ownFolder));
    Files.setPosixFilePermissions(state, PosixFilePermissions.fromString("rwx------"));
    Path usual = PathResolver.realPath(files.folder(true));
    if (sandbox.shows(usual)) {
      Files.createDirectories(usual); // A read-only folder must already hold the mount point.
    }
    sandbox.mount(state, usual, true);
    Path shared = sandbox.sockets().folder();
    ObjectNode hooks =
        new HookEntries(client())
            .addedTo(JsonTrees.object(), gate + " hook --client " + client().code() + " --of-run");
    ObjectNode server = server(gate.toString(), List.of("mcp"));
    Map<String, Path> shown = new LinkedHashMap<>();
    USERS_OWN.forEach(name -> shown.put(name, usual.resolve(name)));
    if (client() == HookClient.CODEX) {
      writeForCodex(shared, usual, hooks, server);
      Stream.of("hooks.json", "config.toml").forEach(name -> shown.put(name, shared.resolve(name)));
      env.put("CODEX_HOME", usual.toString());
    } else {
      SettingsFile users = SettingsFile.read(files.hooks(true));
      Path copy = shared.resolve("user-settings.json");
      // The user's hooks and servers name programs and secrets outside the sandbox.
      Files.writeString(
          copy,
          JsonTrees.shallowCopy(users.root()).without(List.of("hooks", "mcpServers")).toString());
      shown.put("settings.json", copy);
      pass(shared, SandboxSockets.INSIDE, hooks, server, words, env);
    }
    if (client() == HookClient.CLAUDE_CODE) {
      env.put("CLAUDE_CONFIG_DIR", usual.toString());
      // Each would be a connection that no rule allows.
      env.putIfAbsent("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1");
    }
    for (var each : shown.entrySet()) {
      if (Files.exists(each.getValue())) {
        clearUnlessLike(state.resolve(each.getKey()), each.getValue());
        sandbox.mount(each.getValue(), usual.resolve(each.getKey()), false);
      }
    }
  }

  /** Uses the ordinary hooks, unless {@code connect} has installed them already. */
  public void setUpWithoutSandbox(
      Path folder, GateCommand gate, List<String> words, Map<String, String> env)
      throws IOException {
    if (new HookStatus(files, gate.config()).fault().isEmpty()) {
      return;
    }
    if (client() == HookClient.CODEX) {
      throw new Origin(files.hooks(false).toString(), 0)
          .error(
              "with no sandbox, Codex takes hooks only from its settings; run 'capstile connect codex'");
    }
    ObjectNode hooks =
        new HookEntries(client())
            .addedTo(JsonTrees.object(), gate, List.of("--project", files.project().toString()));
    ObjectNode server = server(GateCommand.launcher(), gate.mcpArguments());
    server.set("env", Json.tree(GateCommand.environment()));
    pass(folder, folder, hooks, server, words, env);
  }

  /**
   * Writes settings into {@code folder} that override the user's and the project's, and points the
   * client at them. {@code seen} is the path of that folder as the client sees it.
   */
  private void pass(
      Path folder,
      Path seen,
      ObjectNode hooks,
      ObjectNode server,
      List<String> words,
      Map<String, String> env)
      throws IOException {
    ObjectNode servers = JsonTrees.object();
    servers.putObject("mcpServers").set(SERVER, server);
    ObjectNode settings = JsonTrees.object().set("hooks", hooks);
    if (client() == HookClient.CLAUDE_CODE) {
      if (words.stream().anyMatch(word -> word.matches("--bare|--settings(=.*)?"))) {
        throw new Origin("claude", 0)
            .error("--settings and --bare would turn the gate's hooks off");
      }
      settings.put("disableAllHooks", false);
      Files.writeString(folder.resolve("mcp.json"), servers.toString());
      words.addAll(
          programIndex(words) + 1,
          List.of(
              "--mcp-config=" + seen.resolve("mcp.json"),
              "--settings=" + seen.resolve("settings.json")));
    } else {
      settings.setAll(servers).putObject("hooksConfig").put("enabled", true);
      env.put("GEMINI_CLI_SYSTEM_SETTINGS_PATH", seen.resolve("settings.json").toString());
    }
    Files.writeString(folder.resolve("settings.json"), settings.toString());
  }

  /** Codex takes hooks from its own folder, and only if its settings hold their hashes. */
  private void writeForCodex(Path folder, Path usual, ObjectNode hooks, ObjectNode server)
      throws IOException {
    ObjectNode config =
        JsonTrees.shallowCopy(SettingsFile.read(files.servers(true)).root()).deepCopy();
    config.putObject("mcp_servers").set(SERVER, server);
    config.withObjectProperty("features").put("hooks", true);
    ObjectNode trusted = config.putObject("hooks").putObject("state");
    for (HookEntries.Installed hook : new HookEntries(client()).in(hooks)) {
      trusted.set(
          CodexTrust.keys(usual.resolve("hooks.json"), hook).getLast(), CodexTrust.table(hook));
    }
    Files.writeString(
        folder.resolve("hooks.json"), JsonTrees.object().set("hooks", hooks).toString());
    Files.writeString(folder.resolve("config.toml"), new TomlMapper().writeValueAsString(config));
  }

  private Path state(Path ownFolder) {
    return ownFolder.resolve("clients").resolve(client().code());
  }

  /** An earlier run could have left a link there, which a mount would follow. */
  private static void clearUnlessLike(Path place, Path source) throws IOException {
    boolean sameKind =
        Files.isDirectory(source)
            ? Files.isDirectory(place, NOFOLLOW_LINKS)
            : Files.isRegularFile(place, NOFOLLOW_LINKS);
    if (!sameKind) {
      Files.deleteIfExists(place);
    }
  }

  private static ObjectNode server(String command, List<String> args) {
    return JsonTrees.object().put("command", command).set("args", Json.tree(args));
  }

  private static int programIndex(List<String> command) {
    return command.size() > 1 && command.getFirst().matches("(.*/)?node") ? 1 : 0;
  }
}
