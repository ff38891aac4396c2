package dev.capstile.app.client;

import static java.util.stream.Collectors.joining;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.door.hook.HookClient;
import dev.capstile.gateway.door.hook.HookEvent;
import dev.capstile.internal.text.ShellWords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The gate's entries in a client's {@code hooks} setting. */
final class HookEntries {
  /** Longer than the launcher's own timeout, which ends the hook with a clear message. */
  private static final int TIMEOUT_SECONDS = 60;

  /** The most that Codex allows at a session's end. */
  private static final int LAST_SECONDS = 3;

  /** Gemini CLI runs the tool when a hook times out, so its time must never be up. */
  private static final long GEMINI_TIMEOUT_MILLIS = Duration.ofDays(7).toMillis();

  /** One of the gate's hooks, with its place among the event's groups and in its group. */
  record Installed(String event, int group, int index, JsonNode handler) {
    String command() {
      return handler.path("command").asString("");
    }
  }

  private final HookClient client;

  HookEntries(HookClient client) {
    this.client = client;
  }

  /**
   * A {@code hooks} setting with the gate's entries. They take the place of earlier ones.
   *
   * @param options more words for {@code capstile hook}
   */
  ObjectNode addedTo(JsonNode hooks, GateCommand gate, List<String> options) {
    String line =
        GateCommand.environment().entrySet().stream()
                .map(variable -> variable.getKey() + "=" + ShellWords.of(variable.getValue()) + " ")
                .collect(joining())
            + ShellWords.of(GateCommand.launcher())
            + marker()
            + Stream.concat(gate.caller().stream(), options.stream())
                .map(word -> word.matches("--?[a-z-]+|\\.") ? word : ShellWords.of(word))
                .collect(joining(" "));
    return addedTo(hooks, line);
  }

  /** As above, with the shell line that answers an event. */
  ObjectNode addedTo(JsonNode hooks, String line) {
    ObjectNode result = removedFrom(hooks);
    for (var event : client.events()) {
      // Codex trusts a hook by its index in the list, so the user's hooks must not move.
      int place =
          in(hooks).stream()
              .filter(earlier -> earlier.event().equals(event.getKey()))
              .mapToInt(Installed::group)
              .min()
              .orElse(Integer.MAX_VALUE);
      result
          .withArrayProperty(event.getKey())
          .insertObject(place)
          .putArray("hooks")
          .add(handler(line, event.getValue()));
    }
    return result;
  }

  /** A {@code hooks} setting without the gate's entries. */
  ObjectNode removedFrom(JsonNode hooks) {
    ObjectNode result = JsonTrees.shallowCopy(hooks).deepCopy();
    for (Installed hook : in(hooks).reversed()) {
      ArrayNode groups = result.withArrayProperty(hook.event());
      ArrayNode handlers = groups.get(hook.group()).withArrayProperty("hooks");
      handlers.remove(hook.index());
      if (handlers.isEmpty()) {
        groups.remove(hook.group());
      }
      if (groups.isEmpty()) {
        result.remove(hook.event());
      }
    }
    return result;
  }

  /** The gate's entries in a {@code hooks} setting. */
  List<Installed> in(JsonNode hooks) {
    List<Installed> found = new ArrayList<>();
    hooks.forEachEntry(
        (event, groups) -> {
          for (int group = 0; group < groups.size(); group++) {
            JsonNode handlers = groups.path(group).path("hooks");
            for (int index = 0; index < handlers.size(); index++) {
              var hook = new Installed(event, group, index, handlers.path(index));
              if (hook.command().contains(marker())) {
                found.add(hook);
              }
            }
          }
        });
    return found;
  }

  /** The gate's entry that comes before every tool, and that the client waits for. */
  Optional<Installed> beforeEveryTool(JsonNode hooks) {
    return in(hooks).stream()
        .filter(hook -> hook.event().equals(client.beforeTool()))
        .filter(hook -> !hook.handler().has("if") && !hook.handler().path("async").asBoolean(false))
        .filter(
            hook ->
                List.of("", "*", ".*")
                    .contains(
                        hooks.path(hook.event()).path(hook.group()).path("matcher").asString("")))
        .findFirst();
  }

  private String marker() {
    return " hook --client " + client.code() + " ";
  }

  private ObjectNode handler(String line, HookEvent.Kind kind) {
    // A broken gate lets the prompt through, so that the model can tell the user what is wrong.
    boolean refuses = kind != HookEvent.Kind.PROMPT && kind != HookEvent.Kind.SESSION_END;
    String command = line + " || " + (refuses ? refusal() : "exit 1");
    ObjectNode handler = JsonTrees.object().put("type", "command");
    // Codex uses the user's shell, which may have another syntax.
    handler.put(
        "command", client == HookClient.CODEX ? "/bin/sh -c " + ShellWords.of(command) : command);
    if (client == HookClient.GEMINI) {
      return handler.put("name", "capstile").put("timeout", (int) GEMINI_TIMEOUT_MILLIS);
    }
    handler.put("timeout", kind == HookEvent.Kind.SESSION_END ? LAST_SECONDS : TIMEOUT_SECONDS);
    return refuses ? handler.put("onFailure", "block") : handler;
  }

  /** The clients let a tool run if its hook is missing, is killed, or exits with another code. */
  private String refusal() {
    // Claude Code shows the model the whole line with each refusal, and needs no reason to block.
    return client == HookClient.CLAUDE_CODE
        ? "exit 2"
        : "{ [ $? = 2 ] || echo 'Capstile could not be started, so this call is blocked. Tell the user to run: capstile connect %s --check' >&2; exit 2; }"
            .formatted(client.code());
  }
}
