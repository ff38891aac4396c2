package dev.capstile.internal.store;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Selects the calls that have all of these values.
 *
 * @param since the earliest time, inclusive
 * @param until the latest time, exclusive
 */
public record CallQuery(
    Map<Facet, String> values, @Nullable Instant since, @Nullable Instant until) {
  /** Selects everything. */
  public static final CallQuery ALL = new CallQuery(Map.of(), null, null);

  /** Cuts the bounds to whole milliseconds, as the ledger's times are. */
  public CallQuery {
    since = since == null ? null : since.truncatedTo(ChronoUnit.MILLIS);
    until = until == null ? null : until.truncatedTo(ChronoUnit.MILLIS);
  }

  /** This query with one more value, or with another for the same facet. */
  public CallQuery with(Facet facet, String value) {
    Map<Facet, String> more = new TreeMap<>(values);
    more.put(facet, value);
    return new CallQuery(more, since, until);
  }

  /** This query in another period. */
  public CallQuery between(@Nullable Instant from, @Nullable Instant to) {
    return new CallQuery(values, from, to);
  }

  /** Its period alone. */
  public AuditFilter period() {
    return new AuditFilter(null, null, null, Map.of(), since, until);
  }

  /** Whether a time is in its period. */
  public boolean covers(Instant time) {
    return (since == null || !time.isBefore(since)) && (until == null || time.isBefore(until));
  }
}
