package dev.capstile.gateway.sandbox;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a sandbox shows of the machine's files.
 *
 * @param mounts each after the mounts above it
 * @param guarded the guarded and own files that lie in a writable folder, each with a text that
 *     differs once the file is another: a link's target, or when a bare repository's file changed
 */
record MountPlan(Map<Path, Mount> mounts, Map<Path, String> guarded) {
  /** What the program can do with a real path. */
  Access accessTo(@Nullable Path path) {
    for (Path at = path; at != null; at = at.getParent()) {
      Mount mount = mounts.get(at);
      if (mount != null) {
        return mount.kind().access;
      }
    }
    return Access.NONE;
  }

  List<Path> paths(Mount.Kind kind) {
    return mounts.values().stream().filter(mount -> mount.kind() == kind).map(Mount::path).toList();
  }

  /** The mounts that take something away from the folder in which they lie. */
  List<Path> restrictions() {
    return mounts.keySet().stream()
        .filter(path -> accessTo(path).compareTo(accessTo(path.getParent())) < 0)
        .toList();
  }
}
