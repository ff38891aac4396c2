package dev.capstile.internal.store;

import java.time.Instant;
import java.util.Comparator;

/** A call's place in time. Calls of one millisecond are in the order of their positions. */
public record PageMarker(Instant time, EntryPosition position) implements Comparable<PageMarker> {
  private static final Comparator<PageMarker> ORDER =
      Comparator.comparing(PageMarker::time)
          .thenComparing(mark -> mark.position().chain())
          .thenComparingLong(mark -> mark.position().seq());

  @Override
  public int compareTo(PageMarker other) {
    return ORDER.compare(this, other);
  }
}
