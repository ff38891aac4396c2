package dev.capstile.internal.store;

import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A call's place in time. Calls of one millisecond are in the order of their positions. */
public record PageMarker(Instant time, EntryPosition position) implements Comparable<PageMarker> {
  private static final Pattern TEXT = Pattern.compile("(\\d{1,14})\\.(\\d{1,18})\\.([\\w-]+)");
  private static final Comparator<PageMarker> ORDER =
      Comparator.comparing(PageMarker::time)
          .thenComparing(mark -> mark.position().chain())
          .thenComparingLong(mark -> mark.position().seq());

  @Override
  public int compareTo(PageMarker other) {
    return ORDER.compare(this, other);
  }

  /** As an address carries it. */
  public String text() {
    return time.toEpochMilli() + "." + position.seq() + "." + position.chain();
  }

  /** Reads what {@link #text} wrote; empty if it is something else. */
  public static Optional<PageMarker> parse(String text) {
    Matcher mark = TEXT.matcher(text);
    return mark.matches()
        ? Optional.of(
            new PageMarker(
                Instant.ofEpochMilli(Long.parseLong(mark.group(1))),
                new EntryPosition(mark.group(3), Long.parseLong(mark.group(2)))))
        : Optional.empty();
  }
}
