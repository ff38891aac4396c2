package dev.capstile.ledger.internal.chain;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;

/**
 * How far each chain may have been pruned, by the word of the chained events. Each event repeats
 * the prune points of all chains, so pruning an earlier event loses nothing.
 */
public final class PrunePoints {
  private static final String EVENT = "entries_pruned";

  private final Map<String, ChainHead> byChain = new TreeMap<>();

  private PrunePoints() {}

  /** What the events say. One that is malformed says nothing, and fails its hash. */
  public static PrunePoints recorded(Sql sql) throws SQLException {
    var points = new PrunePoints();
    String query =
        "SELECT detail FROM entries WHERE event_type = '" + EVENT + "' AND detail IS NOT NULL";
    for (String detail : sql.list(query, row -> StoredText.decode(row.getString(1)))) {
      parse(detail).forEach(points::advance);
    }
    return points;
  }

  /** The last entry of a chain that may be missing. */
  public ChainHead of(String chain) {
    return byChain.getOrDefault(chain, Chains.origin(chain));
  }

  /** The prune points of the chains that have one. */
  public List<ChainHead> all() {
    return List.copyOf(byChain.values());
  }

  /** Moves a chain's prune point, if this one is later, and says whether it is. */
  public boolean advance(ChainHead point) {
    boolean later = point.seq() > of(point.chain()).seq();
    if (later) {
      byChain.put(point.chain(), point);
    }
    return later;
  }

  /** The event that records these prune points. */
  public ChainEntry toEvent(String by, String archive) {
    return new ChainEntry.Event(
        EVENT, null, by, new TreeMap<>(Map.of("archive", archive, "through", all())));
  }

  private static List<ChainHead> parse(String detail) {
    try {
      return HeadLists.parse(Json.at(Json.parse(detail), "through")).orElse(List.of());
    } catch (JacksonException e) {
      return List.of();
    }
  }
}
