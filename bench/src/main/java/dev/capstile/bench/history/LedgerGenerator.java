package dev.capstile.bench.history;

import static java.util.Objects.requireNonNull;

import dev.capstile.bench.Folders;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Records a month of {@link Traffic} through the ledger's own journal, so it is really chained. As
 * in a ledger in use, it is summarized and the writes of the last day have their keys.
 */
public final class LedgerGenerator {
  static final Path HOME = Path.of("bench/target/ledgers");

  private static final Duration MONTH = Duration.ofDays(30);
  private static final Duration KEYS_KEPT = Duration.ofDays(1);

  /** A ledger of this age has lost an eighth of its keys. */
  private static final Duration STALE = Duration.ofHours(3);

  /** The calls of a commit share its time, so few enough that every minute or so has some. */
  private static final int CALLS_PER_COMMIT = 25;

  private LedgerGenerator() {}

  /** Copies a ledger of so many calls up to now. It is made only if no recent one is at hand. */
  public static void copy(int calls, Path target) throws IOException {
    Path folder = HOME.resolve(String.valueOf(calls));
    Path whole = folder.resolve("capstile.yaml");
    if (Files.notExists(whole)
        || Files.getLastModifiedTime(whole).toInstant().plus(STALE).isBefore(Instant.now())) {
      System.err.printf("making a ledger of %,d calls%n", calls);
      Folders.makeEmpty(folder);
      generate(folder, calls);
    }
    // Synced now, or the system would write it out during a measurement.
    try (var copy =
        FileChannel.open(
            Files.copy(folder.resolve("ledger.db"), target), StandardOpenOption.WRITE)) {
      copy.force(true);
    }
  }

  /**
   * Makes {@code ledger.db} in a folder, and then {@code capstile.yaml}, which shows it is whole.
   */
  static void generate(Path folder, int calls) throws IOException {
    Instant start = Instant.now().minus(MONTH);
    var now = new AtomicReference<>(start);
    InstantSource time = () -> requireNonNull(now.get());
    var traffic = new Traffic();
    try (Store store =
        SqliteStore.open(folder.resolve("ledger.db"), time.withZone(ZoneOffset.UTC))) {
      for (int made = 0; made < calls; ) {
        now.set(start.plus(MONTH.dividedBy(calls).multipliedBy(made)));
        List<ChainEntry> entries = new ArrayList<>();
        for (int end = Math.min(calls, made + CALLS_PER_COMMIT); made < end; made++) {
          entries.addAll(traffic.next(time.instant()));
        }
        Instant until = time.instant().plus(KEYS_KEPT);
        List<IntentRecord> claims =
            until.isAfter(start.plus(MONTH)) ? Traffic.claims(entries, until) : List.of();
        store
            .journal()
            .run(
                ledger -> {
                  entries.forEach(ledger::append);
                  claims.forEach(ledger.intents()::add);
                });
      }
      store.summarize(() -> true);
    }
    Files.writeString(folder.resolve("capstile.yaml"), Traffic.configuration());
  }
}
