package dev.capstile.internal.scope.file;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says for one search which files git tracks. It reads each repository's index once. */
public final class TrackedPaths {
  private final Map<Path, Optional<Set<Path>>> byFolder = new HashMap<>();

  /** The top of the working tree that holds a folder; null if there is none. */
  public static @Nullable Path repositoryOf(@Nullable Path folder) {
    Path top = folder;
    while (top != null && !Files.exists(top.resolve(".git"))) {
      top = top.getParent();
    }
    return top;
  }

  /** Whether git tracks this file, or one in this folder. True if that cannot be told. */
  public boolean mayInclude(Path entry) {
    return in(entry.getParent()).map(tracked -> tracked.contains(entry)).orElse(true);
  }

  private Optional<Set<Path>> in(@Nullable Path folder) {
    if (folder == null) {
      return Optional.empty();
    }
    if (!byFolder.containsKey(folder)) {
      byFolder.put(
          folder,
          Files.exists(folder.resolve(".git"))
              ? GitIndex.files(folder).map(files -> withTheirFolders(folder, files))
              : in(folder.getParent()));
    }
    return byFolder.getOrDefault(folder, Optional.empty());
  }

  private static Set<Path> withTheirFolders(Path top, List<Path> files) {
    Set<Path> all = new HashSet<>();
    for (Path file : files) {
      Path path = top.resolve(file);
      while (path != null && all.add(path)) {
        path = path.getParent();
      }
    }
    return all;
  }
}
