package dev.capstile.gateway.process;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * A running program, which ends with all that it started when it is closed. It has no shutdown
 * hook, so that its owner can let calls finish first; its {@link Watchdog} sees to a JVM that dies.
 */
public final class ChildProcess implements AutoCloseable {
  /** Only what a pipe holds is left to read from a child that has ended. */
  private static final Duration LAST_WORDS = Duration.ofMillis(500);

  private final Process process;
  private final Watchdog watchdog;
  private final Thread errors;
  private final Confinement.Confined confined;
  private boolean stopped;

  private ChildProcess(
      Process process, Watchdog watchdog, ErrorRelay relay, Confinement.Confined confined) {
    this.confined = confined;
    this.process = process;
    this.watchdog = watchdog;
    this.errors = Thread.ofPlatform().daemon().name("child-stderr").start(relay);
  }

  /** Starts the program; {@code log} gets the lines of its standard error, made fit to show. */
  public static ChildProcess start(LaunchCommand launch, Consumer<String> log) throws IOException {
    return start(launch, new Redactor(launch), log);
  }

  /**
   * As above, for a launch whose variables are not all secret.
   *
   * @throws CutShort if the program did run; after any other exception it did not
   */
  public static ChildProcess start(LaunchCommand launch, Redactor redactor, Consumer<String> log)
      throws IOException {
    List<String> newGroup =
        Executables.find("setsid", "/usr/bin:/bin").stream().map(Path::toString).toList();
    List<String> program = new ArrayList<>(List.of(launch.executable().toString()));
    program.addAll(launch.args());
    Confinement confinement = launch.confinement();
    Confinement.Confined confined =
        confinement == null
            ? new Unconfined(program, launch.environment())
            : confinement.confine(program, launch.environment(), launch.folder(), log);
    var command = new ArrayList<>(newGroup);
    command.addAll(confined.command());
    var builder = new ProcessBuilder(command).directory(launch.folder().toFile());
    builder.environment().clear();
    builder.environment().putAll(confined.environment());
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      confined.close();
      throw e;
    }
    try {
      var relay = new ErrorRelay(process.getErrorStream(), redactor, log);
      var child = new ChildProcess(process, new Watchdog(process, newGroup), relay, confined);
      // What a child leaves behind would hold its pipes open, and hide that it has gone.
      var _ = process.onExit().thenRunAsync(child::close, Thread::startVirtualThread);
      return child;
    } catch (IOException e) {
      process.destroyForcibly();
      confined.close();
      throw new KilledAtStart(e);
    }
  }

  /** The child's standard output. */
  public InputStream output() {
    return process.getInputStream();
  }

  /** The child's standard input. */
  public OutputStream input() {
    return process.getOutputStream();
  }

  /** Empty while the child runs. */
  public OptionalInt exitStatus() {
    return process.isAlive() ? OptionalInt.empty() : OptionalInt.of(process.exitValue());
  }

  /** Waits for the child to exit, and returns its status. */
  public int awaitExit() throws InterruptedException {
    return process.waitFor();
  }

  /** Sends SIGKILL to the child and its descendants at once. Closing then ends any orphans. */
  public void kill() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  /**
   * Closes the child's input, then sends SIGTERM and at last SIGKILL; returns when that is done.
   */
  @Override
  public synchronized void close() {
    if (stopped) {
      return;
    }
    stopped = true;
    // Listed first: a descendant that left the group cannot be found once its parent is dead.
    List<ProcessHandle> descendants =
        process.isAlive() ? process.descendants().toList() : List.of();
    // Closing waits for a write in progress, which a child that does not read never lets finish.
    Thread.startVirtualThread(this::closeInput);
    try {
      watchdog.release();
      errors.join(LAST_WORDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException _) {
      // With no watchdog, what follows is all that can be done.
    }
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    confined.close();
  }

  private record Unconfined(List<String> command, Map<String, String> environment)
      implements Confinement.Confined {
    @Override
    public void close() {}
  }

  private void closeInput() {
    try {
      input().close();
    } catch (IOException _) {
      // The child closed its end first.
    }
  }

  /** The program was started, and killed at once because it could not be watched. */
  public static final class KilledAtStart extends IOException {
    private static final long serialVersionUID = 1L;

    private KilledAtStart(Exception cause) {
      super(cause.getMessage(), cause);
    }
  }
}
