package dev.capstile.internal.mapping;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.SegmentMatcher;
import java.util.List;
import java.util.Map;

/**
 * Files that a broad rule does not give, since another program runs what they hold.
 *
 * @param paths by capability name: each a run of segments, guarded wherever it occurs in a path
 */
public record GuardedFiles(Map<String, List<List<String>>> paths) {
  /** Guards nothing. */
  public static final GuardedFiles NONE = new GuardedFiles(Map.of());

  public GuardedFiles {
    paths = Map.copyOf(paths);
  }

  /** The guarded paths that occur in a file's path, each with slashes between its names. */
  List<String> in(String name, Resource file) {
    return paths.getOrDefault(name, List.of()).stream()
        .filter(run -> SegmentMatcher.occurrences(file, run).findAny().isPresent())
        .map(run -> String.join("/", run))
        .toList();
  }
}
