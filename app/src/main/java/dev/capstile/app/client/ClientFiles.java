package dev.capstile.app.client;

import dev.capstile.gateway.door.hook.HookClient;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a coding agent keeps its settings. None of the files need exist.
 *
 * @param project a real path
 * @param env the variables with which the client is started
 */
public record ClientFiles(HookClient client, Path project, Function<String, @Nullable String> env) {
  /** The client's folder for all of a user's projects, or else for this project. */
  public Path folder(boolean user) {
    return switch (client) {
      case CLAUDE_CODE ->
          user ? named("CLAUDE_CONFIG_DIR", home().resolve(".claude")) : project.resolve(".claude");
      case CODEX ->
          user ? named("CODEX_HOME", home().resolve(".codex")) : project.resolve(".codex");
      case GEMINI -> (user ? named("GEMINI_CLI_HOME", home()) : project).resolve(".gemini");
    };
  }

  /** The file that holds hooks. */
  public Path hooks(boolean user) {
    return folder(user).resolve(client == HookClient.CODEX ? "hooks.json" : "settings.json");
  }

  /** The file that lists MCP servers. */
  public Path servers(boolean user) {
    return switch (client) {
      case CLAUDE_CODE ->
          user
              ? named("CLAUDE_CONFIG_DIR", home()).resolve(".claude.json")
              : project.resolve(".mcp.json");
      case CODEX -> folder(user).resolve("config.toml");
      case GEMINI -> hooks(user);
    };
  }

  /** The key under which that file lists them. */
  public String serversKey() {
    return client == HookClient.CODEX ? "mcp_servers" : "mcpServers";
  }

  /** The files of general settings. A later one overrides an earlier one. */
  public List<Path> settings() {
    return client == HookClient.CLAUDE_CODE
        ? List.of(hooks(true), hooks(false), folder(false).resolve("settings.local.json"))
        : List.of(servers(true), servers(false));
  }

  /** Every file in which the hooks could be turned off, or a server could take the gate's name. */
  public List<Path> controllingHooks() {
    return Stream.concat(
            settings().stream(),
            Stream.of(hooks(true), hooks(false), servers(true), servers(false)))
        .distinct()
        .toList();
  }

  private Path home() {
    return named("HOME", Path.of(System.getProperty("user.home")));
  }

  private Path named(String variable, Path otherwise) {
    String value = env.apply(variable);
    return value == null || value.isEmpty() ? otherwise : Path.of(value).toAbsolutePath();
  }
}
