package dev.capstile.app.init;

import static java.util.stream.Collectors.joining;

import dev.capstile.app.client.GateCommand;
import dev.capstile.internal.json.Json;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** The entry with which a client starts the gate, from any folder and with a bare environment. */
final class ClientEntry {
  private ClientEntry() {}

  /**
   * Spells the entry.
   *
   * @param passed the variables that the client passes on, each in its own spelling
   */
  static String of(ClientKind client, String agent, Path config, Map<String, String> passed) {
    String command = Json.write(GateCommand.launcher());
    String args = list(new GateCommand(config, agent, List.of()).mcpArguments());
    Map<String, String> env = GateCommand.environment();
    if (client == ClientKind.CODEX) {
      return """
          [mcp_servers.capstile]
          command = %s
          args = %s
          env = { %s }
          """
              .formatted(command, args, pairs(env, " = "))
          + (passed.isEmpty() ? "" : "env_vars = " + list(passed.keySet()) + "\n");
    }
    if (client.syntax() != ClientKind.Syntax.NONE) {
      env.putAll(passed);
    }
    if (client == ClientKind.OPENCODE) {
      return """
      {
        "mcp": {
          "capstile": {
            "type": "local",
            "command": [%s, %s,
            "environment": {%s}
          }
        }
      }
      """
          .formatted(command, args.substring(1), pairs(env, ": "));
    }
    return """
        {
          "%s": {
            "capstile": {%s
              "command": %s,
              "args": %s,
              "env": {%s}
            }
          }
        }
        """
        .formatted(
            client.serversKey(),
            client == ClientKind.VSCODE ? "\n      \"type\": \"stdio\"," : "",
            command,
            args,
            pairs(env, ": "));
  }

  /** TOML writes strings and arrays as JSON does. */
  private static String list(Collection<String> texts) {
    return texts.stream().map(Json::write).collect(joining(", ", "[", "]"));
  }

  private static String pairs(Map<String, String> map, String separator) {
    return map.entrySet().stream()
        .map(each -> Json.write(each.getKey()) + separator + Json.write(each.getValue()))
        .collect(joining(", "));
  }
}
