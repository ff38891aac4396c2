package dev.capstile.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Optional;

/** Collects one output of a process as it comes, so that the process never blocks on it. */
final class ProcessOutput {
  private final StringBuilder text = new StringBuilder();
  private final Thread collector;
  private int nextLineStart;

  ProcessOutput(InputStream stream) {
    collector = Thread.ofPlatform().daemon().start(() -> collect(stream));
  }

  private void collect(InputStream stream) {
    try (var reader = new InputStreamReader(stream, UTF_8)) {
      char[] chunk = new char[8192];
      for (int length = reader.read(chunk); length >= 0; length = reader.read(chunk)) {
        append(new String(chunk, 0, length));
      }
    } catch (IOException e) {
      append("\n[the rest could not be read: " + e + "]\n");
    }
  }

  private synchronized void append(String more) {
    text.append(more);
  }

  boolean ended() {
    return !collector.isAlive();
  }

  synchronized boolean hasLine() {
    return text.indexOf("\n", nextLineStart) >= 0;
  }

  /** Takes the oldest whole line that has not been taken yet. */
  synchronized Optional<String> takeLine() {
    int end = text.indexOf("\n", nextLineStart);
    if (end < 0) {
      return Optional.empty();
    }
    String line = text.substring(nextLineStart, end);
    nextLineStart = end + 1;
    return Optional.of(line);
  }

  /** Everything so far, taken lines included. */
  synchronized String text() {
    return text.toString();
  }
}
