package dev.capstile.ledger.internal.sqlite;

import static dev.capstile.internal.store.ProgressListener.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.store.ArchiveResult;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Verification.Intact;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@Tag("process")
class KilledPruneTest {
  private static final int ENTRIES = 1200;

  @Test
  void aPruneKilledWithinACommitLosesNoEntryAndTheNextFinishesIt(@TempDir Path folder)
      throws Exception {
    Path file = folder.resolve("ledger.db");
    Path archive = folder.resolve("old.jsonl.gz");
    try (Store store = LedgerFixtures.open(file)) {
      store
          .journal()
          .run(
              ledger ->
                  IntStream.range(0, ENTRIES)
                      .forEach(i -> ledger.append(LedgerFixtures.answered("" + i))));
      store.audit().export(Instant.now().plusSeconds(60), archive, NONE);
    }

    Process prune = LedgerFixtures.startJava(Child.class, file, archive.toString());
    try {
      assertThat(prune.inputReader(UTF_8).readLine()).isEqualTo("half way");
    } finally {
      prune.destroyForcibly().waitFor();
    }

    try (Store store = LedgerFixtures.open(file)) {
      var left = (Intact) store.audit().verify(List.of(), List.of(archive), NONE);
      assertThat(left.pruned()).isPositive().isLessThan(ENTRIES).isEqualTo(left.archived());
      assertThat(store.prune(archive, "ana", false, NONE))
          .isEqualTo(new ArchiveResult.Done(ENTRIES - left.pruned(), List.of()));
      assertThat((Intact) store.audit().verify(List.of(), List.of(archive), NONE))
          .returns((long) ENTRIES, Intact::archived)
          .returns(1L, Intact::entries);
    }
  }

  /** Hangs in the second batch, when its entries are deleted and the chain's start is not moved. */
  static final class Child {
    private Child() {}

    public static void main(String[] args) {
      var operationsLeft = new AtomicInteger(Integer.MAX_VALUE);
      var hanging =
          new FaultyLedger(
              operation -> {
                if (operationsLeft.getAndDecrement() == 0) {
                  System.out.println("half way");
                  new Semaphore(0).acquireUninterruptibly();
                }
                return false;
              });
      hanging
          .open(Path.of(args[0]), Clock.systemUTC())
          .prune(
              Path.of(args[1]),
              "ana",
              false,
              (done, total) -> {
                // Verifying reports its progress too, and ends before the first batch.
                if (total == ENTRIES && hanging.operations() > 0) {
                  operationsLeft.set(2);
                }
              });
    }
  }
}
