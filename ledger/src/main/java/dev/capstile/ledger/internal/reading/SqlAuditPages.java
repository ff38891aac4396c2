package dev.capstile.ledger.internal.reading;

import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditPages;
import dev.capstile.internal.store.EntryPosition;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;

/** Reads each page in a snapshot of its own, so that a slow reader does not make the log grow. */
record SqlAuditPages<T>(Snapshots database, AuditQuery query, Sql.RowReader<T> reader)
    implements AuditPages<T> {
  private record Place(String chain, long seq, String time) {}

  private record Placed<T>(Place place, T row) {}

  private static final Comparator<Place> BY_TIME =
      Comparator.comparing(Place::time).thenComparing(Place::chain);

  @Override
  public Page<T> page(AuditCursor after, int limit) {
    return database.read(sql -> page(sql, after, limit)).orElse(new Page<>(List.of(), after));
  }

  @Override
  public AuditCursor beforeLast(int count) {
    return database.read(sql -> beforeLast(sql, count)).orElse(AuditCursor.START);
  }

  private Page<T> page(Sql sql, AuditCursor after, int limit) throws SQLException {
    Map<String, Long> ends = ends(sql);
    List<List<Placed<T>>> chains = new ArrayList<>();
    for (var end : ends.entrySet()) {
      String chain = end.getKey();
      if (end.getValue() > after.in(chain)) {
        Object[] values = query.valuesAnd(chain, after.in(chain), limit);
        chains.add(sql.list(query.page(), row -> placed(chain, row), values));
      }
    }
    List<Placed<T>> rows = merge(chains, Comparator.comparing(Placed::place, BY_TIME), limit);
    Map<String, Long> read = new HashMap<>(after.read());
    rows.forEach(row -> read.put(row.place().chain(), row.place().seq()));
    if (rows.size() < limit) {
      // Past the entries that did not match, so that whoever follows does not search them again.
      read.putAll(ends);
    }
    return new Page<>(rows.stream().map(Placed::row).toList(), new AuditCursor(read));
  }

  private AuditCursor beforeLast(Sql sql, int count) throws SQLException {
    Map<String, Long> read = ends(sql);
    List<List<Place>> chains = new ArrayList<>();
    for (String chain : read.keySet()) {
      chains.add(
          sql.list(query.fromEnd(), row -> place(chain, row), query.valuesAnd(chain, count)));
    }
    merge(chains, BY_TIME.reversed(), count)
        .forEach(last -> read.put(last.chain(), last.seq() - 1));
    return new AuditCursor(read);
  }

  /** The last entry of each chain. From the entries, so that none can hide by losing its head. */
  private static Map<String, Long> ends(Sql sql) throws SQLException {
    String last = "SELECT seq, time, chain FROM entries %s ORDER BY chain DESC, seq DESC LIMIT 1";
    Sql.RowReader<Place> reader = row -> place(row.getString(3), row);
    Map<String, Long> ends = new HashMap<>();
    Optional<Place> end = sql.one(last.formatted(""), reader);
    while (end.isPresent()) {
      ends.put(end.get().chain(), end.get().seq());
      end = sql.one(last.formatted("WHERE chain < ?"), reader, end.get().chain());
    }
    return ends;
  }

  /** Not a sort: a chain keeps its own order even where its clock stepped back. */
  private static <R> List<R> merge(List<List<R>> chains, Comparator<R> order, int limit) {
    var next = new PriorityQueue<Deque<R>>(Comparator.comparing(Deque::getFirst, order));
    chains.stream()
        .filter(rows -> !rows.isEmpty())
        .forEach(rows -> next.add(new ArrayDeque<>(rows)));
    List<R> merged = new ArrayList<>();
    while (merged.size() < limit && !next.isEmpty()) {
      Deque<R> rest = next.remove();
      merged.add(rest.removeFirst());
      if (!rest.isEmpty()) {
        next.add(rest);
      }
    }
    return merged;
  }

  private Placed<T> placed(String chain, ResultSet row) throws SQLException {
    Place place = place(chain, row);
    try {
      return new Placed<>(place, reader.read(row));
    } catch (RuntimeException e) {
      throw StoredRow.malformed(new EntryPosition(chain, place.seq()), e);
    }
  }

  private static Place place(String chain, ResultSet row) throws SQLException {
    return new Place(chain, row.getLong(1), row.getString(2));
  }
}
