package dev.capstile.ledger.internal.history;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.Facet;
import dev.capstile.ledger.internal.chain.EntryRange;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/**
 * Makes the summary of one slice. Its pieces may be read in different snapshots, since a call that
 * may yet change is only listed.
 */
final class SummaryBuilder {
  private final EntryRange slice;
  private final LongSummaryStatistics span = new LongSummaryStatistics();
  private final List<Long> unsettled = new ArrayList<>();
  private final UsageCounter counts = new UsageCounter();
  private final SliceColumn.Builder times;
  private final Map<Facet, SliceColumn.Builder> columns = new EnumMap<>(Facet.class);

  SummaryBuilder(EntryRange slice) {
    this.slice = slice;
    this.times = new SliceColumn.Builder((int) slice.size());
    for (Facet facet : Facet.values()) {
      columns.put(facet, new SliceColumn.Builder((int) slice.size()));
    }
  }

  /** Adds the calls that began in the next piece of the slice. */
  SummaryBuilder read(Sql sql, EntryRange piece) throws SQLException {
    CallRow.forEach(sql, piece, AuditFilter.ALL, this::add);
    return this;
  }

  /** The content of each part, with the head first. */
  Map<String, String> parts() {
    List<Long> head =
        new ArrayList<>(
            span.getCount() == 0 ? List.of(0L, 0L) : List.of(span.getMin(), span.getMax()));
    head.addAll(unsettled);
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put(Summaries.HEAD, Json.write(head));
    parts.put(Summaries.USAGE, counts.toText());
    parts.put(Summaries.TIMES, times.toText().orElseThrow());
    columns.forEach(
        (facet, column) ->
            column.toText().ifPresent(text -> parts.put(Summaries.partOf(facet), text)));
    return parts;
  }

  private void add(CallRow call) throws SQLException {
    long millis = call.time().toEpochMilli();
    span.accept(millis);
    if (call.mayChange()) {
      unsettled.add(call.seq());
      return;
    }
    int entry = (int) (call.seq() - slice.first());
    counts.add(call);
    times.add(entry, Long.toString(millis));
    for (Map.Entry<Facet, SliceColumn.Builder> column : columns.entrySet()) {
      column.getValue().add(entry, FacetLines.of(column.getKey(), call));
    }
  }
}
