/** Follows edits of a configuration, for the gateway and the library alike. */
@NullMarked
package dev.capstile.internal.reload;

import org.jspecify.annotations.NullMarked;
