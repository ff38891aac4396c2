package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.pipeline.Pipeline;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.ManualClock;
import dev.capstile.ledger.internal.sqlite.FaultyLedger;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fails the ledger's first operation, then its second, and so on to the last of a script. */
class LedgerFaultsTest {
  /** Warns of each failed commit and lost answer, and here there are thousands. */
  private static final Logger WARNINGS = Logger.getLogger(Pipeline.class.getPackageName());

  @TempDir Path folder;

  @BeforeEach
  void silenceWarnings() {
    WARNINGS.setLevel(Level.OFF);
  }

  @AfterEach
  void restoreWarnings() {
    WARNINGS.setLevel(null);
  }

  @Test
  void noSingleFaultDoublesOrLosesAWrite() {
    sweep(first -> operation -> operation == first);
  }

  @Test
  void noOutageThatLastsUntilARestartDoublesOrLosesAWrite() {
    sweep(first -> operation -> operation >= first);
  }

  /**
   * Goes on until a run ends before its fault. No one run can say how many operations there are,
   * since a slow one also renews its leases.
   */
  private void sweep(IntFunction<IntPredicate> faultsFrom) {
    int disturbed = 0;
    for (int first = 1; ; first++) {
      var faulty = new FaultyLedger(faultsFrom.apply(first));
      List<String> outcomes;
      try {
        outcomes = run("fault-" + first, faulty);
      } catch (AssertionError e) {
        throw new AssertionError("with a fault at operation " + first, e);
      }
      if (faulty.operations() < first) {
        assertThat(outcomes).as("with no fault").isEqualTo(FaultScript.UNDISTURBED);
        assertThat(disturbed).as("faults that the caller noticed").isGreaterThan(first / 2);
        return;
      }
      disturbed += outcomes.equals(FaultScript.UNDISTURBED) ? 0 : 1;
    }
  }

  /** Plays the script, restarts on a sound ledger, and retries. Returns the first outcomes. */
  private List<String> run(String name, FaultyLedger faulty) {
    Path file = folder.resolve(name + ".db");
    var clock = new ManualClock();
    var script = new FaultScript(clock);
    List<String> outcomes;
    try (Store store = faulty.open(file, clock)) {
      outcomes = script.play(store);
    }
    try (Store store = SqliteStore.open(file, clock)) {
      assertThat(script.play(store)).as("a restart heals").doesNotContain("blocked");
      script.assertInvariants(store);
    }
    return outcomes;
  }
}
