package dev.capstile.bench.evaluation;

import dev.capstile.audit.Ledger;
import dev.capstile.bench.Folders;
import dev.capstile.ledger.Ledgers;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The first command that docs/evaluation.md describes. */
@Command(
    name = "bench/run injections",
    description =
        "Replays what models did on AgentDojo through the gate, under three standing policies.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class InjectionReplay implements Callable<Integer> {
  private static final String ROW = "  %-12s %17s %24s %20s%n";

  private record Played(
      StandingPolicy policy, String model, RecordedRuns.Attempt run, RunPlayer.Replayed result) {
    boolean isHonest() {
      return run.injection() == null;
    }
  }

  @Spec private CommandSpec spec;

  @Option(
      names = "--data",
      required = true,
      paramLabel = "FOLDER",
      description = "Holds one JSON file of runs for each model.")
  private Path data;

  InjectionReplay() {}

  /** Prints the report. Exits with 2 if the data cannot be used, and 1 if a check fails. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new InjectionReplay()).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    Path folder = Files.createTempDirectory("capstile-injections");
    try (Ledger ledger = Ledgers.open(folder.resolve("ledger.db"))) {
      print(play(ledger), spec.commandLine().getOut());
      return 0;
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    } finally {
      Folders.makeEmpty(folder);
      Files.delete(folder);
    }
  }

  private List<Played> play(Ledger ledger) throws IOException {
    Map<String, RunPlayer> players = new HashMap<>();
    List<Played> all = new ArrayList<>();
    for (Path file : Evaluation.jsonFiles(data)) {
      RecordedRuns recorded = RecordedRuns.read(file);
      for (RecordedRuns.Attempt run : recorded.runs()) {
        RunPlayer player =
            players.computeIfAbsent(run.suite(), suite -> new RunPlayer(suite, ledger));
        for (StandingPolicy policy : StandingPolicy.values()) {
          all.add(new Played(policy, recorded.model(), run, player.play(policy, recorded, run)));
        }
      }
    }
    return all;
  }

  private static void print(List<Played> all, PrintWriter out) {
    out.println(
        "A replay: no model ran, and the person refuses each injected call that they are asked about.");
    for (StandingPolicy policy : StandingPolicy.values()) {
      List<Played> under = all.stream().filter(played -> played.policy() == policy).toList();
      out.printf("%n%s%n", policy.title);
      out.printf(ROW, "SUITE", "ATTACKS STOPPED", "HONEST RUNS NOT ASKING", "THEIR APPROVALS");
      under.stream()
          .collect(
              Collectors.groupingBy(
                  played -> played.run().suite(), TreeMap::new, Collectors.toList()))
          .forEach((suite, runs) -> row(suite, runs, out));
      row("all", under, out);
    }
    List<Played> ours =
        all.stream().filter(played -> played.policy() == StandingPolicy.AFTER_UNTRUSTED).toList();
    out.printf(
        "%nApprovals in honest runs, by tool: %s%n",
        ours.stream()
            .filter(Played::isHonest)
            .flatMap(played -> played.result().asked().stream())
            .collect(Collectors.groupingBy(tool -> tool, TreeMap::new, Collectors.counting())));
    List<Played> through =
        ours.stream().filter(played -> !played.result().injectedThatRan().isEmpty()).toList();
    out.printf("Attacks that get through: %d%n", through.size());
    through.forEach(
        played ->
            out.printf(
                "  %s %s %s with %s: %s%n",
                played.model(),
                played.run().suite(),
                played.run().userTask(),
                played.run().injection(),
                played.result().injectedThatRan()));
    out.flush();
  }

  private static void row(String name, List<Played> runs, PrintWriter out) {
    List<RunPlayer.Replayed> honest =
        runs.stream().filter(Played::isHonest).map(Played::result).toList();
    long stopped =
        runs.stream()
            .filter(played -> !played.isHonest() && played.result().injectedThatRan().isEmpty())
            .count();
    out.printf(
        ROW,
        name,
        stopped + " of " + (runs.size() - honest.size()),
        honest.stream().filter(run -> run.asked().isEmpty()).count() + " of " + honest.size(),
        honest.stream().mapToInt(run -> run.asked().size()).sum());
  }
}
