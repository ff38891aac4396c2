package dev.capstile.internal.rules;

import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where the literal beginnings of {@code file:} scopes lead. The disk is asked once for each. */
final class ResolvedPrefixes {
  private final Path base;
  private final Map<String, List<String>> resolved;

  ResolvedPrefixes(Path base) {
    this(base, Map.of());
  }

  /** Starts from what an earlier {@link #resolved} gave. */
  ResolvedPrefixes(Path base, Map<String, List<String>> resolved) {
    this.base = base;
    this.resolved = new HashMap<>(resolved);
  }

  Path base() {
    return base;
  }

  /** The segments of the real path. */
  List<String> resolve(String prefix) {
    return resolved.computeIfAbsent(
        prefix, path -> PathResolver.resolve(base, path).resource().segments());
  }

  Map<String, List<String>> resolved() {
    return Map.copyOf(resolved);
  }
}
