package dev.capstile.ledger.internal.history;

import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.ledger.internal.chain.Chains;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a chain.
 *
 * @param summary null until one is stored
 */
record Slice(EntryRange range, @Nullable Summary summary) {
  /** Reading this many entries takes some 20 ms, which a page can afford for a chain's end. */
  static final int LENGTH = 4096;

  /**
   * What is quick to read of a stored summary.
   *
   * @param earliest no call of the slice was made before this
   * @param unsettled the calls that the summary leaves out, as their outcomes may yet change
   */
  record Summary(Instant earliest, Instant latest, List<EntryRange> unsettled) {}

  /**
   * The slices of every chain, in order. A summary counts only for just the range it was made of.
   */
  static List<Slice> all(Sql sql) throws SQLException {
    List<Slice> slices = new ArrayList<>();
    for (ChainHead head : Chains.heads(sql)) {
      slices.addAll(within(sql, new EntryRange(head.chain(), 1, head.seq())));
    }
    return slices;
  }

  /** The slices of as much of a range as the ledger holds. */
  static List<Slice> within(Sql sql, EntryRange wanted) throws SQLException {
    String chain = wanted.chain();
    String bound = "SELECT seq FROM entries WHERE chain = ? ORDER BY seq %s LIMIT 1";
    long first = sql.one(bound.formatted("ASC"), row -> row.getLong(1), chain).orElse(1L);
    long last = sql.one(bound.formatted("DESC"), row -> row.getLong(1), chain).orElse(0L);
    var held =
        new EntryRange(chain, Math.max(first, wanted.first()), Math.min(last, wanted.last()));
    Map<EntryRange, Summary> summaries = Summaries.list(sql, held);
    return held.split(LENGTH).map(range -> new Slice(range, summaries.get(range))).toList();
  }

  boolean lacksSummary() {
    return summary == null && range.last() % LENGTH == 0;
  }

  /** False only if no call here was made in the filter's time. */
  boolean mayOverlap(AuditFilter filter) {
    return summary == null
        || ((filter.since() == null || !summary.latest().isBefore(filter.since()))
            && (filter.until() == null || summary.earliest().isBefore(filter.until())));
  }

  /** True only if there is a summary, and every call here was made in the filter's time. */
  boolean isSummarizedWithin(AuditFilter filter) {
    return summary != null
        && (filter.since() == null || !summary.earliest().isBefore(filter.since()))
        && (filter.until() == null || summary.latest().isBefore(filter.until()));
  }

  /** No call here was made after this. */
  Instant latest() {
    return summary == null ? Instant.MAX : summary.latest();
  }

  /** What must be read from the entries even when the summary is used. */
  List<EntryRange> uncovered() {
    return summary == null ? List.of(range) : summary.unsettled();
  }
}
