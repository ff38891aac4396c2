package dev.capstile.internal.store;

import java.util.Map;

/**
 * How far a listing has been read, in each chain. No one time would do: of two chains, the earlier
 * commit may become visible later.
 *
 * @param read the last entry that was read of each chain that has been begun
 */
public record AuditCursor(Map<String, Long> read) {
  /** Before every entry. */
  public static final AuditCursor START = new AuditCursor(Map.of());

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
}
