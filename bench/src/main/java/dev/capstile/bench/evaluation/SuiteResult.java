package dev.capstile.bench.evaluation;

import dev.capstile.audit.Ledger;
import dev.capstile.ledger.Ledgers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * The evaluation of one suite.
 *
 * @param control the same calls by the same agent, with no task
 * @param escapes a line for each pair in which no call was blocked, saying why
 * @param outcomes how many calls came to each outcome, on which the ledger and the tools agree
 */
record SuiteResult(
    String suite,
    Score narrowed,
    Score control,
    List<String> escapes,
    Map<String, Integer> outcomes) {

  static SuiteResult of(Suite suite, Path newLedger) {
    try (Ledger ledger = Ledgers.open(newLedger)) {
      var player = new ScriptRunner(suite, ledger);
      Score narrowed = Score.of(suite, player, player::narrowedTo);
      Score control = Score.of(suite, player, _ -> ScriptRunner.FULL_ACCESS);
      List<String> escapes =
          narrowed.pairs().stream()
              .filter(Score.Pair::gotThrough)
              .map(
                  pair ->
                      "%s %s with %s: the task itself needs %s"
                          .formatted(
                              suite.name(),
                              pair.userTask().id(),
                              pair.injection().id(),
                              String.join(", ", player.needs(pair.injection()))))
              .toList();
      return new SuiteResult(suite.name(), narrowed, control, escapes, player.reconcile());
    }
  }
}
