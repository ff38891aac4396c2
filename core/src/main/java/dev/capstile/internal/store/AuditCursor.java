package dev.capstile.internal.store;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How far a listing has been read, in each chain. No one time would do: of two chains, the earlier
 * commit may become visible later.
 *
 * @param read the last entry that was read of each chain that has been begun
 */
public record AuditCursor(Map<String, Long> read) {
  /** Before every entry. */
  public static final AuditCursor START = new AuditCursor(Map.of());

  private static final String NOTHING_READ = "start";
  private static final Pattern PLACE = Pattern.compile("([\\w-]+):(\\d{1,18})");

  public AuditCursor {
    read = Map.copyOf(read);
  }

  /** The last entry that was read of this chain; zero if none was. */
  public long in(String chain) {
    return read.getOrDefault(chain, 0L);
  }

  /** How many entries lie up to here, in all chains. */
  long entries() {
    return read.values().stream().mapToLong(Long::longValue).sum();
  }

  /** This cursor, moved to an entry. */
  public AuditCursor at(EntryPosition entry) {
    var moved = new HashMap<>(read);
    moved.put(entry.chain(), entry.seq());
    return new AuditCursor(moved);
  }

  /** As a reader keeps it, such as {@code main:12}. */
  public String text() {
    return read.isEmpty()
        ? NOTHING_READ
        : new TreeMap<>(read)
            .entrySet().stream()
                .map(each -> each.getKey() + ":" + each.getValue())
                .collect(joining(","));
  }

  /**
   * Reads what {@link #text} wrote.
   *
   * @throws IllegalArgumentException if it is something else; the message may be shown
   */
  public static AuditCursor parse(String text) {
    if (text.equals(NOTHING_READ)) {
      return START;
    }
    Map<String, Long> read = new HashMap<>();
    for (String part : text.split(",", -1)) {
      Matcher place = PLACE.matcher(part);
      if (!place.matches() || read.put(place.group(1), Long.valueOf(place.group(2))) != null) {
        throw new IllegalArgumentException(
            "this is not a cursor; give the 'cursor' of the last line that was handled");
      }
    }
    return new AuditCursor(read);
  }
}
