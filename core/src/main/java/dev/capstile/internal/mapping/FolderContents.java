package dev.capstile.internal.mapping;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.scope.file.ResolvedPath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What lies under the folders of one call. Each folder is walked once. */
final class FolderContents {
  /** Most source trees fit, and walking and deciding this many stays well under a second. */
  static final int MAX_DESCENDANTS = 10_000;

  private final Map<Path, List<Path>> walked = new HashMap<>();
  private int left = MAX_DESCENDANTS;

  /** Where each descendant of {@code from} would be under {@code to}. A link is just its name. */
  List<ResolvedPath> moved(ResolvedPath from, ResolvedPath to) throws Refusal {
    return descendants(from.path()).stream().map(to::below).toList();
  }

  /** Each place that a tool could read from this folder if it followed links. */
  Set<ResolvedPath> reachable(ResolvedPath folder) throws Refusal {
    Set<ResolvedPath> reached = new LinkedHashSet<>(List.of(folder));
    Deque<ResolvedPath> folders = new ArrayDeque<>(reached);
    while (!folders.isEmpty()) {
      ResolvedPath next = folders.remove();
      for (ResolvedPath place : moved(next, next)) {
        if (reached.add(place) && Files.isSymbolicLink(place.path())) {
          ResolvedPath target = follow(place.path());
          if (reached.add(target)) {
            folders.add(target);
          }
        }
      }
    }
    return reached;
  }

  /** The folders that would have to be made to hold this place. */
  static List<ResolvedPath> missingParents(ResolvedPath place) {
    List<ResolvedPath> missing = new ArrayList<>();
    for (ResolvedPath up = place.parent(); Files.notExists(up.path()); up = up.parent()) {
      missing.add(up);
    }
    return missing;
  }

  private List<Path> descendants(Path folder) throws Refusal {
    List<Path> found = walked.get(folder);
    if (found == null) {
      found = Files.isDirectory(folder, NOFOLLOW_LINKS) ? walk(folder) : List.of();
      walked.put(folder, found);
    }
    return found;
  }

  private List<Path> walk(Path folder) throws Refusal {
    try (Stream<Path> paths = Files.walk(folder)) {
      List<Path> found = paths.skip(1).limit(left + 1L).map(folder::relativize).sorted().toList();
      left -= found.size();
      if (left < 0) {
        throw new Refusal(
            Reason.TOO_LARGE,
            "the call covers more than " + MAX_DESCENDANTS + " files; name a smaller folder");
      }
      return found;
    } catch (IOException | UncheckedIOException e) {
      throw unreadable();
    }
  }

  private static ResolvedPath follow(Path link) throws Refusal {
    try {
      return PathResolver.resolve(link, "");
    } catch (IllegalArgumentException e) {
      throw unreadable();
    }
  }

  private static Refusal unreadable() {
    return new Refusal(
        Reason.INVALID_ARGUMENTS, "the call covers a folder or link that cannot be read");
  }
}
