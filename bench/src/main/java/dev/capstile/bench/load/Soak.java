package dev.capstile.bench.load;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Cycles of a thousand slow calls and of mixed traffic, with a look at the gateway after each. */
@Command(
    name = "soak",
    description = "See whether threads, files or memory grow, in a heap of 256 MB.",
    showDefaultValues = true)
final class Soak implements Callable<Integer> {
  private static final int SLOW_CALLS = 1000;
  private static final int MIX_SECONDS = 10;
  private static final int MIX_CONNECTIONS = 16;

  /** A third to warm up in, a third to compare with, and the last. */
  private static final int LEAST_CYCLES = 3;

  /** Pools and caches come and go by this much. A leak of a few bytes a call is far more. */
  private static final double NOISE = 0.10;

  @Option(names = "--minutes", description = "How long it lasts, at least three cycles.")
  int minutes = 10;

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    List<MemoryFootprint> samples = new ArrayList<>();
    try (var rig = new BenchmarkServers()) {
      ServerUnderLoad gateway = rig.gatewayToSoak();
      HookSessions hooks = rig.hooks();
      // While the session is still trusted, so that it knows the target of all later writes.
      rig.wrk.run(gateway, CallKind.FIRST_OF_REPEATED, 1, 0);
      Instant end = Instant.now().plus(Duration.ofMinutes(minutes));
      while (samples.size() < LEAST_CYCLES || Instant.now().isBefore(end)) {
        mix(rig, gateway, hooks);
        rig.wrk.run(gateway, CallKind.SLOW, SLOW_CALLS, 3);
        rig.wrk.run(gateway, CallKind.MCP_SLOW, SLOW_CALLS, 3);
        samples.add(MemoryFootprint.of(gateway.server().process().pid()));
        System.err.println(samples.getLast());
      }
      gateway.checkRecord();
      int peak = rig.slowEndpoint.peak();
      System.out.printf("The endpoint held %,d slow calls at once.%n", peak);
      return isSteady(samples) && peak >= SLOW_CALLS ? 0 : 1;
    }
  }

  private static void mix(BenchmarkServers rig, ServerUnderLoad gateway, HookSessions hooks)
      throws InterruptedException {
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      Future<Integer> sessions = threads.submit(() -> hooks.run(Duration.ofSeconds(MIX_SECONDS)));
      List<Future<Wrk.Figures>> runs =
          Stream.of(
                  CallKind.READ,
                  CallKind.WRITE,
                  CallKind.MCP,
                  CallKind.REPEATED,
                  CallKind.BLOCKED,
                  CallKind.PROXIED)
              .map(
                  calls ->
                      threads.submit(
                          () -> rig.wrk.run(gateway, calls, MIX_CONNECTIONS, MIX_SECONDS)))
              .toList();
      for (Future<Wrk.Figures> run : runs) {
        run.get();
      }
      System.err.printf("%,d sessions of hooks so far%n", sessions.get());
    } catch (ExecutionException e) {
      throw new BenchmarkFailure(String.valueOf(e.getCause()));
    }
  }

  private static boolean isSteady(List<MemoryFootprint> samples) {
    List<Boolean> each =
        List.of(
            isSteady("threads", samples, MemoryFootprint::threads),
            isSteady("virtual threads", samples, MemoryFootprint::virtualThreads),
            isSteady("open files", samples, MemoryFootprint::files),
            isSteady("heap after GC, KiB", samples, MemoryFootprint::heapKib),
            isSteady("resident memory, KiB", samples, MemoryFootprint::residentKib));
    return !each.contains(false);
  }

  private static boolean isSteady(
      String name, List<MemoryFootprint> samples, ToLongFunction<MemoryFootprint> figure) {
    int count = samples.size();
    double middle = median(samples.subList(count / 3, count * 2 / 3), figure);
    double last = median(samples.subList(count * 2 / 3, count), figure);
    boolean steady = last <= middle * (1 + NOISE);
    System.out.printf(
        "%-22s %,9.0f in the middle third, %,9.0f in the last: %s%n",
        name, middle, last, steady ? "steady" : "GROWS");
    return steady;
  }

  private static double median(
      List<MemoryFootprint> samples, ToLongFunction<MemoryFootprint> figure) {
    return RoundFigures.of(samples.stream().mapToLong(figure).asDoubleStream()).median();
  }
}
