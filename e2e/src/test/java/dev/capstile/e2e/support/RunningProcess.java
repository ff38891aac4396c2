package dev.capstile.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionTimeoutException;

/** A started program that a test talks to. Closing it kills the program and its descendants. */
public final class RunningProcess implements AutoCloseable {
  // Only a hung program should meet this bound, even on a machine that is badly overloaded.
  public static final Duration PATIENCE = Duration.ofMinutes(2);
  // Too short for a person to notice, summed over a test's waits.
  private static final Duration POLL = Duration.ofMillis(10);

  private final Process process;
  private final ProcessOutput out;
  private final ProcessOutput err;

  RunningProcess(Process process) {
    this.process = process;
    out = new ProcessOutput(process.getInputStream());
    err = new ProcessOutput(process.getErrorStream());
  }

  /** Writes a line to standard input. */
  public void sendLine(String line) {
    try {
      Writer input = process.outputWriter(UTF_8);
      input.write(line + "\n");
      input.flush();
    } catch (IOException e) {
      throw new UncheckedIOException("the program reads no more; stderr: " + err(), e);
    }
  }

  /** Ends standard input, as a client does when it goes away. */
  public void closeInput() {
    sendLast("");
  }

  /** Writes the rest of standard input in the background, since the program may never read it. */
  void sendLast(String text) {
    Thread.ofPlatform().daemon().start(() -> writeAndClose(text));
  }

  private void writeAndClose(String text) {
    try (Writer input = process.outputWriter(UTF_8)) {
      input.write(text);
    } catch (IOException expected) {
      // A program may end without reading its input; its exit code tells the test why.
    }
  }

  /** Waits for the next line of standard output. */
  public String nextLine() {
    waitFor("a line", () -> out.hasLine() || out.ended());
    return out.takeLine()
        .orElseThrow(() -> new AssertionError("standard output ended; stderr: " + err()));
  }

  /** Standard error so far. */
  public String err() {
    return err.text();
  }

  /** Waits for standard error to hold this pattern. */
  public MatchResult awaitOnErr(Pattern pattern) {
    return find(pattern, err);
  }

  /** Waits for standard output to hold this pattern, and takes no line. */
  MatchResult awaitOnOut(Pattern pattern) {
    return find(pattern, out);
  }

  private MatchResult find(Pattern pattern, ProcessOutput output) {
    waitFor(pattern.pattern(), () -> pattern.matcher(output.text()).find() || output.ended());
    return pattern
        .matcher(output.text())
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError("no " + pattern + " came; stderr: " + err()));
  }

  /** For the id, the descendants, and signals: {@code destroy} sends SIGTERM. */
  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Waits for the program to end. The result holds all output, also lines already taken. */
  public ProcessResult waitForExit() {
    waitFor("the program's end", () -> !process.isAlive() && out.ended() && err.ended());
    return new ProcessResult(process.exitValue(), out.text(), err());
  }

  private void waitFor(String what, Callable<Boolean> condition) {
    try {
      await().dontCatchUncaughtExceptions().pollInterval(POLL).atMost(PATIENCE).until(condition);
    } catch (ConditionTimeoutException e) {
      throw new AssertionError("gave up waiting for " + what + "; stderr: " + err(), e);
    }
  }

  /** Sends SIGKILL to the program and its descendants, and waits for the program to be gone. */
  public void kill() {
    List<ProcessHandle> descendants = process.descendants().toList();
    handle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
