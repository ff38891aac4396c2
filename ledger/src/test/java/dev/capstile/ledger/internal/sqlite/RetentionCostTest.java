package dev.capstile.ledger.internal.sqlite;

import static dev.capstile.internal.store.ProgressListener.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.store.ArchiveResult;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Transaction;
import dev.capstile.ledger.internal.retention.Exporter;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.sql.Sql;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.ProgressHandler;

/** Counts the steps that SQLite takes, which unlike time are the same on every run. */
class RetentionCostTest {
  private static final Instant ALL = Instant.parse("2999-01-01T00:00:00Z");
  private static final int OLD_CALLS = 1000;

  @TempDir Path folder;

  @Test
  void unknownWritesDoNotMultiplyTheWorkOfAnExport() {
    assertThat(stepsOfExportWith(100)).isLessThan(stepsOfExportWith(1) * 3 / 2);
  }

  private long stepsOfExportWith(int unknownWrites) {
    Path file = folder.resolve(unknownWrites + ".db");
    try (Store store = LedgerFixtures.open(file)) {
      store
          .journal()
          .run(
              ledger -> {
                IntStream.range(0, OLD_CALLS)
                    .forEach(i -> ledger.append(LedgerFixtures.answered("" + i)));
                IntStream.range(0, unknownWrites).forEach(i -> addUnknown(ledger, "lost " + i));
              });
    }
    var steps = new AtomicLong();
    ArchiveResult done =
        new Exporter(counting(new SqliteSnapshots(new SqliteFile(file)), steps), NONE)
            .export(ALL, folder.resolve(unknownWrites + ".jsonl"));

    assertThat(done).isEqualTo(new ArchiveResult.Done(OLD_CALLS, List.of("lost 0")));
    return steps.get();
  }

  private static void addUnknown(Transaction ledger, String id) {
    ledger.append(new ChainEntry.Intent(LedgerFixtures.call(id)));
    ledger
        .intents()
        .add(
            new IntentRecord(
                id, null, new IntentRecord.Progress(IntentRecord.State.UNKNOWN, ALL, null, null)));
  }

  private static Snapshots counting(Snapshots real, AtomicLong steps) {
    var counter =
        new ProgressHandler() {
          @Override
          protected int progress() {
            steps.incrementAndGet();
            return 0;
          }
        };
    return FaultyLedger.proxy(
        Snapshots.class,
        (self, method, args) ->
            method.getName().equals("read")
                ? real.read(
                    sql -> {
                      ProgressHandler.setHandler(FaultyLedger.connectionOf(sql), 100, counter);
                      return ((Sql.Work<?>) args[0]).run(sql);
                    })
                : FaultyLedger.forward(real, method, args));
  }
}
