package dev.capstile.internal.store;

import java.time.Instant;

/** Who made or revoked a token or a grant, and when. */
public record ChangedBy(String by, Instant at) {}
