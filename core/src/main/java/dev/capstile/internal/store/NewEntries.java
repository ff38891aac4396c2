package dev.capstile.internal.store;

import java.util.List;
import java.util.Set;

/**
 * Some of what the audit has gained since alerts last followed it.
 *
 * @param version how often it has been followed, by any process
 * @param alertState what the last turn left for this one; empty if nothing
 * @param cursors the last entry read, of each chain that has new ones
 * @param causes oldest first
 * @param more whether some chain goes on past its cursor
 * @param queuedFor the webhooks that have alerts to be delivered, now or later
 */
public record NewEntries(
    long version,
    String alertState,
    List<EntryPosition> cursors,
    List<AlertCause> causes,
    boolean more,
    Set<String> queuedFor) {}
