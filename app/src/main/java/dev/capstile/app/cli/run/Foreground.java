package dev.capstile.app.cli.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.sandbox.Sandbox;
import dev.capstile.gateway.sandbox.SandboxProcesses;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program on this process's standard streams. While this is open, a signal is meant for the
 * program, and the gate goes on until the program has ended.
 */
final class Foreground implements AutoCloseable {
  /** How long a program gets after SIGTERM or SIGHUP. Docker waits as long. */
  private static final Duration TO_END = Duration.ofSeconds(10);

  private static final Map<String, Integer> NUMBERS = Map.of("HUP", 1, "INT", 2, "TERM", 15);

  private final boolean onTerminal = hasTerminal();
  private @Nullable Process process;
  private @Nullable SandboxProcesses inside;
  private int cameEarly;

  private final SignalTraps traps = new SignalTraps(NUMBERS.keySet(), this::pass);

  /** On a terminal the program stays in this process group, for Ctrl-C, Ctrl-Z and resizing. */
  Sandbox.Start start() {
    return onTerminal ? Sandbox.Start.ON_TERMINAL : Sandbox.Start.IN_FOREGROUND;
  }

  /** Returns the exit code. {@code sandbox} is null if there is none. */
  int run(List<String> command, Map<String, String> environment, @Nullable SandboxProcesses sandbox)
      throws IOException {
    var builder = new ProcessBuilder(command).inheritIO();
    // A value that is left alone keeps its bytes, whatever their encoding.
    builder.environment().keySet().retainAll(environment.keySet());
    environment.forEach(
        (name, value) -> {
          if (!value.equals(builder.environment().get(name))) {
            builder.environment().put(name, value);
          }
        });
    Process started;
    synchronized (this) {
      if (cameEarly != 0) {
        return 128 + cameEarly;
      }
      inside = sandbox;
      started = builder.start();
      process = started;
    }
    if (onTerminal) {
      // Ctrl-\ is the program's. Done any earlier, the program would wait, and ignore it too.
      SignalTraps.ignoreQuit();
    }
    return started.onExit().join().exitValue();
  }

  @Override
  public void close() {
    traps.close();
  }

  private synchronized void pass(String signal) {
    Process started = process;
    boolean interrupt = signal.equals("INT");
    if (started == null) {
      cameEarly = requireNonNull(NUMBERS.get(signal));
      return;
    }
    if (interrupt && onTerminal) {
      return; // The terminal has sent it to the program too.
    }
    Optional<ProcessHandle> program =
        inside == null ? Optional.of(started.toHandle()) : inside.program();
    program.ifPresent(target -> send(signal, target, interrupt && inside != null));
    if (!interrupt || program.isEmpty()) {
      long millis = program.isEmpty() ? 0 : TO_END.toMillis();
      CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS)
          .execute(started::destroyForcibly);
    }
  }

  /** Ctrl-C reaches a whole process group, and a shell script relies on that. */
  private static void send(String signal, ProcessHandle target, boolean toGroup) {
    try {
      String id = String.valueOf(target.pid());
      if (toGroup) {
        String stat = Files.readString(Path.of("/proc", id, "stat"), ISO_8859_1);
        id = "-" + stat.substring(stat.lastIndexOf(')')).split(" ", -1)[3];
      }
      new ProcessBuilder("/bin/sh", "-c", "kill -s $0 -- $1", signal, id).start();
    } catch (IOException _) {
      // The program has just ended.
    }
  }

  private static boolean hasTerminal() {
    for (String stream : List.of("0", "1", "2")) {
      try {
        if (Files.readSymbolicLink(Path.of("/proc/self/fd", stream))
            .toString()
            .matches("/dev/(pts/|tty|console).*")) {
          return true;
        }
      } catch (IOException noProc) {
        return Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();
      }
    }
    return false;
  }
}
