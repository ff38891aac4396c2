package dev.capstile.internal.writes;

import java.time.Duration;

/**
 * How long and how much the gate remembers of writes.
 *
 * @param keep how long an answered write's key and result are kept
 * @param maxResultBytes a larger result is not kept, though its key is
 * @param duplicateWait how long a duplicate waits for the first call
 */
public record WriteSettings(Duration keep, long maxResultBytes, Duration duplicateWait) {
  /** Keys are promised for a day. The wait ends before MCP clients give up, after 60 seconds. */
  public static final WriteSettings DEFAULT =
      new WriteSettings(Duration.ofHours(24), 1024 * 1024, Duration.ofSeconds(45));
}
