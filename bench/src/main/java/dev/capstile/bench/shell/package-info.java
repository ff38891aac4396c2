/** Holds the gate's reading of shell lines against shfmt's, and tries policies on them. */
@NullMarked
package dev.capstile.bench.shell;

import org.jspecify.annotations.NullMarked;
