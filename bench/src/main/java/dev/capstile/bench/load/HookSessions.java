package dev.capstile.bench.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A coding agent's sessions. Each event is a process that shares the ledger of the soak. */
final class HookSessions {
  private static final String FETCH =
      """
      "tool_use_id": "1", "tool_name": "WebFetch", "tool_input": {"url": "https://example.com/"}\
      """;

  /** The gate only decides the fetch, which makes the session untrusted. Nothing carries it out. */
  private static final List<String> EVENTS =
      List.of(
          "\"UserPromptSubmit\", \"prompt\": \"Read https://example.com/\"",
          "\"PreToolUse\", " + FETCH,
          "\"PostToolUse\", " + FETCH,
          "\"SessionEnd\"");

  private final Path project;
  private int sessions;

  HookSessions(Path project) throws IOException {
    this.project = project;
    Files.writeString(project.resolve("capstile.yaml"), BenchmarkServers.resource("hooks.yaml"));
  }

  /** Runs whole sessions for about this long, and returns how many there have been in all. */
  int run(Duration time) throws IOException, InterruptedException {
    Instant end = Instant.now().plus(time);
    while (Instant.now().isBefore(end)) {
      sessions++;
      for (String event : EVENTS) {
        send("{\"session_id\": \"s%d\", \"hook_event_name\": %s}".formatted(sessions, event));
      }
    }
    return sessions;
  }

  private void send(String event) throws IOException, InterruptedException {
    Path input = Files.writeString(project.resolve("event.json"), event);
    var hook =
        new ProcessBuilder(
            "./capstile",
            "hook",
            "--client",
            "claude-code",
            "--agent",
            "coder",
            "--project",
            project.toString());
    String answer = Programs.output(hook.redirectInput(input.toFile()));
    if (!answer.isEmpty()) {
      throw new BenchmarkFailure("a hook that should pass answered " + answer);
    }
  }
}
