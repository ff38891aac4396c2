package dev.capstile.gateway.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The processes in a sandbox, as the machine sees them. */
public final class SandboxProcesses {
  private static final Pattern FIRST = Pattern.compile("\"child-pid\": *(\\d+)\\D");
  private static final Pattern NAMESPACE = Pattern.compile("\"pid-namespace\": *(\\d+)\\D");

  /** A killed process ends at once, unless it waits for a disk. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Path info;

  /** Bubblewrap writes {@code info} when it has started the first process. */
  SandboxProcesses(Path info) {
    this.info = info;
  }

  /** Whether the process with this id is gone, or is a zombie that nothing has reaped. */
  static boolean hasEnded(String pid) {
    String status = status(pid);
    return status.isEmpty() || status.contains("State:\tZ");
  }

  boolean haveStarted() {
    return FIRST.matcher(read(info)).find();
  }

  /** The program itself, which is the second process; empty before its start and after its end. */
  public Optional<ProcessHandle> program() {
    return first().stream()
        .flatMap(ProcessHandle::children)
        .filter(
            child ->
                status(String.valueOf(child.pid()))
                    .lines()
                    .anyMatch(line -> line.matches("NSpid:.*\\s2")))
        .findFirst();
  }

  /** Kills the first process, at which the kernel kills the others, and waits for them. */
  public void killAll() {
    first()
        .ifPresent(
            first -> {
              first.destroyForcibly();
              Instant end = Instant.now().plus(PATIENCE);
              // It becomes a zombie last of all, and stays one if the machine is slow to reap it.
              while (!hasEnded(String.valueOf(first.pid())) && Instant.now().isBefore(end)) {
                LockSupport.parkNanos(1_000_000);
              }
            });
  }

  /** Its namespace tells it from a later process with the same id. */
  private Optional<ProcessHandle> first() {
    String text = read(info);
    Matcher pid = FIRST.matcher(text);
    Matcher namespace = NAMESPACE.matcher(text);
    if (!pid.find() || !namespace.find()) {
      return Optional.empty();
    }
    String expected = "pid:[" + namespace.group(1) + "]";
    return ProcessHandle.of(Long.parseLong(pid.group(1)))
        .filter(
            _ ->
                new DiskTree().targetOf(Path.of("/proc", pid.group(1), "ns/pid")).equals(expected));
  }

  private static String status(String pid) {
    return read(Path.of("/proc", pid, "status"));
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException absent) {
      return "";
    }
  }
}
