package dev.capstile.internal.rules;

import dev.capstile.internal.scope.file.FilePlaces;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where the literal beginnings of {@code file:} scopes lead. The disk is asked once for each. */
final class Prefixes {
  private final Path base;
  private final Map<String, List<String>> resolved;

  Prefixes(Path base) {
    this(base, Map.of());
  }

  /** Starts from what an earlier {@link #resolved} gave. */
  Prefixes(Path base, Map<String, List<String>> resolved) {
    this.base = base;
    this.resolved = new HashMap<>(resolved);
  }

  Path base() {
    return base;
  }

  /** The segments of the real path. */
  List<String> resolve(String prefix) {
    return resolved.computeIfAbsent(
        prefix, path -> FilePlaces.resolve(base, path).resource().segments());
  }

  Map<String, List<String>> resolved() {
    return Map.copyOf(resolved);
  }
}
