package dev.capstile.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.app.cli.Cli;
import dev.capstile.app.cli.common.Terminal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Part of the launcher's warm-up. The JVM's cache holds the classes of one run, so that run goes on
 * to answer some hook events, and to start a sandbox.
 */
final class WarmUp {
  private WarmUp() {}

  /** Answers each line of the folder's {@code hook-events.jsonl}. */
  static void hooks(Path folder) {
    List<String> events;
    try {
      events = Files.readAllLines(folder.resolve("hook-events.jsonl"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String[] args = {
      "hook",
      "--client",
      "claude-code",
      "--agent",
      "coder",
      "--project",
      folder.toString(),
      "-c",
      folder.resolve("hooks.yaml").toString()
    };
    for (String event : events) {
      var in = new ByteArrayInputStream(event.getBytes(UTF_8));
      Cli.run(new Terminal(in, System.err, System.err), args);
    }
    // Where there is no bubblewrap this fails, and still loads much of what a run needs.
    String policy = folder.resolve("hooks.yaml").toString();
    var terminal = new Terminal(InputStream.nullInputStream(), System.err, System.err);
    Cli.run(terminal, "run", "--agent", "coder", "-c", policy, "--", "/bin/sh", "-c", ":");
  }
}
