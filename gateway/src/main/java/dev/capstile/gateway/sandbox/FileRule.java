package dev.capstile.gateway.sandbox;

import dev.capstile.gateway.sandbox.PathPatterns.Entry;
import dev.capstile.gateway.sandbox.PathPatterns.Position;
import dev.capstile.internal.rules.CallerRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rule as patterns over paths.
 *
 * @param source null for what the sandbox adds by itself, such as the system's files
 */
record FileRule(
    boolean read, boolean write, Entry scope, List<Entry> except, @Nullable CallerRule source) {
  /** How much of a path and what lies below it a rule has to match. */
  enum Extent {
    ITSELF,
    /** All of it, but for exceptions that name something further down. */
    BY_DEFAULT,
    SOME,
    ALL
  }

  boolean holds(Position at, Extent extent) {
    return at.matchesSome(scope)
        && switch (extent) {
          case ITSELF -> at.matches(scope) && except.stream().noneMatch(at::matches);
          case BY_DEFAULT -> at.matchesAll(scope) && except.stream().noneMatch(at::matches);
          case SOME -> except.stream().noneMatch(at::matchesAll);
          case ALL -> at.matchesAll(scope) && except.stream().noneMatch(at::matchesSome);
        };
  }
}
