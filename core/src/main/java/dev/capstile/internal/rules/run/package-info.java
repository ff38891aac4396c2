/** Runs: what holds an agent to one task, and a sub-agent to a part of it. */
@NullMarked
package dev.capstile.internal.rules.run;

import org.jspecify.annotations.NullMarked;
