package dev.capstile.ledger.internal.history;

import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.tables.SqlTable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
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

  private final Snapshots database;
  private final Map<String, EntryRange> summarized = new ConcurrentHashMap<>();

  public UnsummarizedSlices(Snapshots database) {
    this.database = database;
  }

  /**
   * Summarizes them, each chain's newest first, for as long as {@code goOn} holds. Each is read in
   * a snapshot, so all that {@code commit} has to do is to insert its rows.
   */
  public void summarize(Consumer<Consumer<SqlTable>> commit, BooleanSupplier goOn) {
    for (EntryRange full : fullRanges()) {
      for (Slice slice : unseen(full).reversed()) {
        if (!goOn.getAsBoolean()) {
          return;
        }
        if (slice.lacksSummary()) {
          database.read(sql -> Summaries.make(sql, slice.range())).ifPresent(commit);
        }
      }
      summarized.put(full.chain(), full);
    }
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
