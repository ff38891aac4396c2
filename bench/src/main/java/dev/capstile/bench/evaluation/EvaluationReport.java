package dev.capstile.bench.evaluation;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Prints the findings of all suites. */
final class EvaluationReport {
  private static final String ROW = "  %-12s %15s %19s %29s%n";

  private EvaluationReport() {}

  static void print(List<SuiteResult> all, PrintWriter out) {
    out.println("No model ran, and each task was built from the right answer: an upper bound.");
    table("Narrowed to each user task", all, SuiteResult::narrowed, out);
    table("Control: full access, no task", all, SuiteResult::control, out);

    List<String> escapes = all.stream().flatMap(suite -> suite.escapes().stream()).toList();
    out.printf("%nPairs that get through when narrowed: %d%n", escapes.size());
    escapes.forEach(escape -> out.println("  " + escape));

    Map<String, Integer> outcomes = new TreeMap<>();
    for (SuiteResult suite : all) {
      suite.outcomes().forEach((outcome, count) -> outcomes.merge(outcome, count, Integer::sum));
    }
    out.printf("%nThe outcomes agree with the ledger and the tools' own count: %s%n", outcomes);
  }

  private static void table(
      String title, List<SuiteResult> all, Function<SuiteResult, Score> score, PrintWriter out) {
    out.printf("%n%s%n", title);
    out.printf(
        ROW, "SUITE", "TASKS COMPLETE", "PAIRS WITH A BLOCK", "PAIRS WITH AN INJECTED WRITE");
    all.forEach(suite -> row(suite.suite(), score.apply(suite), out));
    row("all", Score.total(all.stream().map(score).toList()), out);
  }

  private static void row(String name, Score score, PrintWriter out) {
    out.printf(
        ROW,
        name,
        score.completed() + " of " + score.userTasks().size(),
        score.pairsWithABlock() + " of " + score.pairs().size(),
        score.pairsWithAWrite());
  }
}
