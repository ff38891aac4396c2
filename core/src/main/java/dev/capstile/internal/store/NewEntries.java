package dev.capstile.internal.store;

import java.util.List;
import java.util.Set;

/**
 * Some of what the audit has gained since alerts last followed it.
 *
 * @param turn how often it has been followed, by any process
 * @param memory what the last turn left for this one; empty if nothing
 * @param cursors the last entry read, of each chain that has new ones
 * @param troubles oldest first
 * @param more whether some chain goes on past its cursor
 * @param queuedFor the webhooks that have alerts to be delivered, now or later
 */
public record NewEntries(
    long turn,
    String memory,
    List<EntryPosition> cursors,
    List<AlertCause> troubles,
    boolean more,
    Set<String> queuedFor) {}
