package dev.capstile.bench.load;

import static java.util.Objects.requireNonNull;

import dev.capstile.bench.load.Wrk.Figures;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs each load in turn, round after round, so that a slow minute falls on all alike. */
@Command(
    name = "bench/run",
    description = "Measure Capstile beside nginx and mcp-proxy, on loopback.",
    subcommands = Soak.class,
    showDefaultValues = true,
    sortOptions = false,
    footer = "%nAlso: bench/run jmh [JMH's options], and bench/run history.")
public final class LoadBenchmark implements Callable<Integer> {

  @Option(
      names = "--loads",
      split = ",",
      paramLabel = "LOAD",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "Only these, with their baselines: ${COMPLETION-CANDIDATES}.")
  List<Load> chosen = List.of(Load.values());

  @Option(names = "--alone", description = "Leave out the baselines.")
  boolean alone;

  @Option(names = "--rounds", description = "How often each load is measured.")
  int rounds = 5;

  @Option(names = "--seconds", description = "The length of each measurement.")
  int seconds = 5;

  @Option(
      names = "--warm-up",
      description = "Seconds for each gateway or proxy, which its loads share.")
  int warmUp = 20;

  @Option(names = "--stored", description = "The calls in the ledger of the 'stored' loads.")
  int stored = 1_000_000;

  @Option(names = "--profile", description = "Afterwards, record each gateway load with JFR.")
  boolean profile;

  @Option(
      names = "--help",
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private final Map<Load.Place, ServerUnderLoad> subjects = new EnumMap<>(Load.Place.class);

  private LoadBenchmark() {}

  /** Exits 1 if a figure cannot be trusted. A missed target is a result. */
  public static void main(String[] args) {
    // Interrupted, it leaves no server behind.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy)));
    System.exit(
        new CommandLine(new LoadBenchmark())
            .setExecutionExceptionHandler(
                (problem, command, parsed) -> {
                  if (!(problem instanceof BenchmarkFailure)) {
                    throw problem;
                  }
                  System.err.println("bench: " + problem.getMessage());
                  return 1;
                })
            .execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    if (Math.min(rounds, Math.min(seconds, warmUp)) < 1) {
      throw new BenchmarkFailure("--rounds, --seconds and --warm-up must be at least 1");
    }
    Set<Load> loads = loads();
    Map<Load, List<Figures>> figures = new EnumMap<>(Load.class);
    try (var rig = new BenchmarkServers()) {
      for (Load load : loads) {
        if (!subjects.containsKey(load.place)) {
          subjects.put(load.place, start(rig, load.place));
        }
      }
      for (Load load : loads) {
        long sharing = loads.stream().filter(other -> other.place == load.place).count();
        run(rig, load, (int) Math.max(1, warmUp / sharing), "warm-up");
      }
      for (int round = 1; round <= rounds; round++) {
        for (Load load : loads) {
          Figures found = run(rig, load, seconds, "round " + round);
          figures.computeIfAbsent(load, _ -> new ArrayList<>()).add(found);
        }
      }
      for (Load load : loads) {
        if (profile && subjects.get(load.place) instanceof GatewayProcess gateway) {
          profile(rig, load, gateway.server().process().pid());
        }
      }
      for (ServerUnderLoad subject : subjects.values()) {
        subject.checkRecord();
      }
    }
    LoadReport.print(figures);
    return 0;
  }

  private Set<Load> loads() {
    Set<Load> loads = EnumSet.copyOf(chosen);
    PerformanceTarget.ALL.stream()
        .filter(target -> !alone && chosen.contains(target.loads().getFirst()))
        .forEach(target -> loads.addAll(target.loads()));
    return loads;
  }

  private ServerUnderLoad start(BenchmarkServers rig, Load.Place place)
      throws IOException, InterruptedException {
    return switch (place) {
      case NGINX -> rig.nginx();
      case MCP_PROXY -> rig.mcpProxy();
      case NEW -> rig.gateway();
      case SESSIONS -> rig.gatewayWithSessions();
      case STORED -> rig.gatewayAfter(stored);
      case POSTGRES -> rig.gatewayOnPostgres();
    };
  }

  private Figures run(BenchmarkServers rig, Load load, int length, String stage)
      throws IOException, InterruptedException {
    ServerUnderLoad subject = requireNonNull(subjects.get(load.place));
    Figures found = rig.wrk.run(subject, load.calls, load.connections, length);
    System.err.printf(
        "%-9s %-20s %,7.0f calls/s %6.0f us of CPU each%n",
        stage, load, found.rate(), found.cpuMicros());
    return found;
  }

  /** Samples by processor time, which counts SQLite's and the kernel's too. */
  private void profile(BenchmarkServers rig, Load load, long pid)
      throws IOException, InterruptedException {
    Programs.jcmd(
        pid,
        "JFR.start",
        "name=bench",
        "jdk.CPUTimeSample#enabled=true",
        "jdk.CPUTimeSample#throttle=2ms");
    run(rig, load, seconds, "profile");
    // jcmd joins its arguments, and splits them again at each space outside quotes.
    String file = "filename=\"" + BenchmarkServers.HOME.resolve(load + ".jfr") + '"';
    Programs.jcmd(pid, "JFR.stop", "name=bench", file);
  }
}
