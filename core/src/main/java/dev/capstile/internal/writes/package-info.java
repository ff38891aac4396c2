/**
 * Writes run at most once: which earlier write a call repeats, and how a write's outcome is kept.
 */
@NullMarked
package dev.capstile.internal.writes;

import org.jspecify.annotations.NullMarked;
