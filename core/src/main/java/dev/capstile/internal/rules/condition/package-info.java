/** The {@code when} of rules and needs: conditions in CEL over a call and its arguments. */
@NullMarked
package dev.capstile.internal.rules.condition;

import org.jspecify.annotations.NullMarked;
