/** Keeps expiring allow rules in the ledger, and adds the live ones to a policy. */
@NullMarked
package dev.capstile.internal.grants;

import org.jspecify.annotations.NullMarked;
