package dev.capstile.ledger.internal.history;

import dev.capstile.ledger.internal.chain.Chains;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.tables.SqlTable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The full slices that lack a summary. Every node looks for them all the time, so a look costs what
 * is new since the last, and not what the ledger holds.
 */
public final class UnsummarizedSlices {
  /** Each chain from where it was pruned to the end of its last full slice. */
  private static final String FULL =
      """
      SELECT h.chain, COALESCE(s.seq, 0) + 1, h.seq - h.seq %% %d
      FROM chains h LEFT JOIN starts s ON s.chain = h.chain
      """
          .formatted(Slice.LENGTH);

  /**
   * SQLite's log grows for as long as a read lasts, and all calls wait while it is then emptied. So
   * a slice is read in short pieces, with time for a few commits between them.
   */
  private static final int PIECE = 1024;

  private static final Duration PAUSE = Duration.ofMillis(10);

  private final Snapshots database;
  private final Map<String, EntryRange> summarized = new ConcurrentHashMap<>();

  public UnsummarizedSlices(Snapshots database) {
    this.database = database;
  }

  /**
   * Summarizes them, each chain's newest first, for as long as {@code goOn} holds. Each is read
   * beforehand, so all that {@code commit} has to do is to insert its rows.
   */
  public void summarize(Consumer<Consumer<SqlTable>> commit, BooleanSupplier goOn) {
    for (EntryRange full : fullRanges()) {
      for (Slice slice : unseen(full).reversed()) {
        if (!goOn.getAsBoolean()) {
          return;
        }
        if (slice.lacksSummary()) {
          summaryOf(slice.range()).ifPresent(commit);
        }
      }
      summarized.put(full.chain(), full);
    }
  }

  /** The work that stores a slice's summary. Empty if the ledger is gone. */
  private Optional<Consumer<SqlTable>> summaryOf(EntryRange slice) {
    // First, so that the summary is ignored if the entries are replaced while they are read.
    Optional<String> hash =
        database.read(sql -> Chains.hashAt(sql, slice.chain(), slice.last()).orElse(""));
    var summary = new SummaryBuilder(slice);
    for (EntryRange piece : slice.split(PIECE).toList()) {
      LockSupport.parkNanos(PAUSE.toNanos());
      if (database.read(sql -> summary.read(sql, piece)).isEmpty()) {
        return Optional.empty();
      }
    }
    Map<String, String> parts = summary.parts();
    return hash.map(last -> table -> Summaries.store(table, slice, last, parts));
  }

  private List<EntryRange> fullRanges() {
    return database.list(
        FULL, row -> new EntryRange(row.getString(1), row.getLong(2), row.getLong(3)));
  }

  /** A prune shortens the first slice, which then needs a new summary. */
  private List<Slice> unseen(EntryRange full) {
    EntryRange seen = summarized.get(full.chain());
    EntryRange rest =
        seen == null || seen.first() != full.first()
            ? full
            : new EntryRange(full.chain(), seen.last() + 1, full.last());
    return rest.size() <= 0
        ? List.of()
        : database.read(sql -> Slice.within(sql, rest)).orElse(List.of());
  }
}
