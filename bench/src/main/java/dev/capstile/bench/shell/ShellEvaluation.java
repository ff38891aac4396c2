package dev.capstile.bench.shell;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.capstile.audit.Ledger;
import dev.capstile.bench.Folders;
import dev.capstile.internal.json.Json;
import dev.capstile.ledger.Ledgers;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The evaluation of shell lines that docs/evaluation.md describes. */
@Command(
    name = "shell",
    description = "Reads shell lines with the gate and with shfmt. Runs none of them.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ShellEvaluation implements Callable<Integer> {
  /** One line, how often the data has it, and what came of it. */
  private record Result(
      String line,
      long count,
      Agreement agreement,
      Set<String> programs,
      boolean usual,
      boolean denying,
      boolean starter,
      boolean besideSecret) {
    boolean usesOnlyUsual() {
      return !programs.isEmpty() && ShellPolicies.USUAL.containsAll(programs);
    }
  }

  @Spec private CommandSpec spec;

  @Option(
      names = "--data",
      required = true,
      paramLabel = "FILE",
      description = "JSON lines, each with a member 'line'.")
  private Path data;

  @Option(
      names = "--ran-in",
      paramLabel = "FOLDER",
      description = "The project's folder in the lines. Default: /testbed.")
  private String ranIn = "/testbed";

  @Option(names = "--list", description = "Print the lines that fall short.")
  private boolean list;

  private final List<Result> results = new ArrayList<>();

  ShellEvaluation() {}

  /**
   * Prints the figures. Exits with 1 if the gate missed a command or passed one that it must not.
   */
  public static void main(String[] args) {
    System.exit(new CommandLine(new ShellEvaluation()).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    Map<String, Long> lines =
        Files.readAllLines(data).stream()
            .filter(json -> !json.isBlank())
            .map(json -> Json.MAPPER.readTree(json).required("line").asString())
            .collect(groupingBy(line -> line, LinkedHashMap::new, counting()));
    Path work = Files.createTempDirectory("capstile-shell").toRealPath();
    try (Ledger ledger = Ledgers.open(work.resolve("ledger.db"))) {
      Path project = Files.createDirectory(work.resolve("project"));
      var policies = new ShellPolicies(ledger, work.resolve("capstile.yaml"), project);
      for (Map.Entry<String, Long> each : lines.entrySet()) {
        String line = each.getKey().replace(ranIn, project.toString());
        Optional<Shfmt> theirs = Shfmt.read(line);
        results.add(
            new Result(
                each.getKey(),
                each.getValue(),
                Agreement.of(line, theirs, project),
                theirs.map(Shfmt::programs).orElse(Set.of()),
                policies.passes("usual", line),
                policies.passes("denying", line),
                policies.passes("starter", line),
                policies.passesBesideSecret(line)));
      }
    } finally {
      Folders.makeEmpty(work);
      Files.delete(work);
    }
    return report() == 0 ? 0 : 1;
  }

  /** Returns the number of faults. */
  private long report() {
    for (Agreement agreement : Agreement.values()) {
      row(
          agreement.meaning,
          _ -> true,
          each -> each.agreement() == agreement,
          agreement != Agreement.SAME);
    }
    row("use only the usual programs, and pass", Result::usesOnlyUsual, Result::usual, false);
    row(
        "use only the usual programs, and do not pass",
        Result::usesOnlyUsual,
        each -> !each.usual(),
        true);
    long faults =
        row(
                "run another program, and pass",
                each -> !ShellPolicies.USUAL.containsAll(each.programs()),
                Result::usual,
                true)
            + row(
                "run a denied program, and pass",
                each -> !Collections.disjoint(each.programs(), ShellPolicies.DENIED),
                Result::denying,
                true);
    row("pass the starter policy with no question", _ -> true, Result::starter, false);
    row("are asked about or blocked by it", _ -> true, each -> !each.starter(), true);
    row("pass it in a project with a .env", _ -> true, Result::besideSecret, false);
    return faults + count(each -> each.agreement() == Agreement.MISSED);
  }

  private long row(
      String what, Predicate<Result> among, Predicate<Result> counted, boolean fallsShort) {
    PrintWriter out = spec.commandLine().getOut();
    long all = count(among);
    long count = count(among.and(counted));
    out.printf(
        Locale.ROOT,
        "%5d of %5d %6.2f%%  %s%n",
        count,
        all,
        100.0 * count / Math.max(1, all),
        what);
    if (list && fallsShort) {
      results.stream()
          .filter(among.and(counted))
          .forEach(each -> out.println("    " + Json.write(each.line())));
    }
    out.flush();
    return count;
  }

  private long count(Predicate<Result> which) {
    return results.stream().filter(which).mapToLong(Result::count).sum();
  }
}
