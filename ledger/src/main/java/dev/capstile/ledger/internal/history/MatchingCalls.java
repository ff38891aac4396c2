package dev.capstile.ledger.internal.history;

import dev.capstile.internal.scope.CaseFold;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Goes through the calls that match a query, the newest slice first. */
final class MatchingCalls {
  /** Takes the calls of a summarized slice at once, and all others one by one. */
  interface Visitor {
    /** False if it lacks a column, and wants these calls one by one. */
    boolean indexed(Slice.Summary summary, SliceIndex index, BitSet matches) throws SQLException;

    void row(String chain, CallRow call) throws SQLException;

    /** Whether it wants the slices in the other order. */
    default boolean oldestFirst() {
      return false;
    }

    /** Whether it needs no call of this time or earlier. */
    default boolean isDoneAt(Instant time) {
      return false;
    }
  }

  private MatchingCalls() {}

  /** The calls that come one by one also match {@code exact}, which has the query's period. */
  static <V extends Visitor> V visit(Sql sql, CallQuery query, AuditFilter exact, V visitor)
      throws SQLException {
    Map<Facet, String> needles = new TreeMap<>(query.values());
    needles.replaceAll(FacetLines::needle);
    List<Slice> slices = new ArrayList<>(Slice.all(sql).reversed());
    slices.sort(Comparator.comparing(Slice::latest).reversed());
    for (Slice slice : visitor.oldestFirst() ? slices.reversed() : slices) {
      if (slice.mayOverlap(exact) && !visitor.isDoneAt(slice.latest())) {
        for (EntryRange range :
            visitIndex(sql, slice, query, visitor) ? slice.uncovered() : List.of(slice.range())) {
          CallRow.forEach(
              sql,
              range,
              exact,
              call -> {
                if (matches(call, needles)) {
                  visitor.row(range.chain(), call);
                }
              });
        }
      }
    }
    return visitor;
  }

  private static boolean visitIndex(Sql sql, Slice slice, CallQuery query, Visitor visitor)
      throws SQLException {
    Slice.Summary summary = slice.summary();
    if (summary == null) {
      return false;
    }
    try {
      var index = new SliceIndex(sql, slice);
      BitSet matches = index.matches(query).orElse(null);
      return matches != null && (matches.isEmpty() || visitor.indexed(summary, index, matches));
    } catch (RuntimeException e) {
      throw Summaries.malformed(e);
    }
  }

  private static boolean matches(CallRow call, Map<Facet, String> needles) throws SQLException {
    for (Map.Entry<Facet, String> needle : needles.entrySet()) {
      if (!CaseFold.of(FacetLines.of(needle.getKey(), call)).contains(needle.getValue())) {
        return false;
      }
    }
    return true;
  }
}
