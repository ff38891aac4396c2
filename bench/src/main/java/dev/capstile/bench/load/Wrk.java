package dev.capstile.bench.load;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Makes load with wrk, and fails unless every call got the right answer. */
final class Wrk {
  /** How long the last answers may take: past the gateway's own timeout for a tool. */
  private static final int GRACE_SECONDS = 40;

  /** More calls than any run makes, so that no two runs share a number. */
  private static final long NUMBERS_PER_RUN = 1_000_000_000;

  /**
   * The figures of one run.
   *
   * @param rate calls in a second
   * @param cpuMicros the subject's processor time for each call
   */
  record Figures(double rate, double p50Millis, double p99Millis, double cpuMicros) {}

  private final String program = Programs.find("wrk", "wrk");
  private final AtomicLong runs = new AtomicLong();
  private final Path script;

  Wrk(Path script) {
    this.script = script;
  }

  /** Calls for so many seconds; for none, it makes one call. */
  Figures run(ServerUnderLoad subject, CallKind calls, int connections, int seconds)
      throws IOException, InterruptedException {
    SharedMcpSession session = calls.isMcp() ? new SharedMcpSession(subject) : null;
    URI uri = session == null ? subject.server().uri("/v1/tools/call") : session.uri;
    Map<String, String> headers = session == null ? subject.headers() : session.headers;
    List<String> command = new ArrayList<>(List.of(program, "-t1", "-c" + connections));
    command.addAll(List.of("-d" + (seconds + GRACE_SECONDS), "--timeout", GRACE_SECONDS + "s"));
    command.addAll(List.of("-s", script.toString(), "-H", "Content-Type: application/json"));
    headers.forEach((name, value) -> command.addAll(List.of("-H", name + ": " + value)));
    command.addAll(List.of(uri.toString(), "--", calls.body, subject.expected(calls)));
    command.add(Long.toString(runs.incrementAndGet() * NUMBERS_PER_RUN));
    command.add(Integer.toString(seconds));

    Duration before = subject.cpu();
    String output = Programs.output(new ProcessBuilder(command));
    Duration cpu = subject.cpu().minus(before);
    if (session != null) {
      session.end();
    }

    String[] words = output.lines().toList().getLast().split(" ", 7);
    long sent = Long.parseLong(words[0]);
    long answered = Long.parseLong(words[1]);
    long wrong = Long.parseLong(words[2]);
    if (sent <= 0 || answered != sent || wrong > 0) {
      throw new BenchmarkFailure(
          "of %d calls (%s) to %s, %d were answered and %d wrongly:%n%s"
              .formatted(sent, calls, uri, answered, wrong, output));
    }
    subject.answered(calls, answered);
    return new Figures(
        answered / Double.parseDouble(words[3]),
        Double.parseDouble(words[4]) / 1000,
        Double.parseDouble(words[5]) / 1000,
        cpu.toNanos() / 1000.0 / answered);
  }
}
