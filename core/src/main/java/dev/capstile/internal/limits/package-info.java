/** The counters that limits keep in the ledger. */
@NullMarked
package dev.capstile.internal.limits;

import org.jspecify.annotations.NullMarked;
