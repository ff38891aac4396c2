package dev.capstile.internal.scope.file;

import dev.capstile.internal.scope.Resource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Capstile's own files and folders. An agent that reached one could rewrite its own rules. */
public final class OwnFiles {
  private final List<Resource> places = new ArrayList<>();

  /** Whoever can replace one of these links chooses which file Capstile reads next. */
  private final List<Resource> links = new ArrayList<>();

  private OwnFiles(Collection<Path> paths) {
    for (Path path : paths) {
      Path absolute = path.toAbsolutePath();
      places.add(
          PathResolver.resolve(absolute, absolute.toString(), link -> links.add(link.resource()))
              .resource());
    }
  }

  /**
   * These files, and everything in these folders. They need not exist yet.
   *
   * @throws IllegalArgumentException if a path cannot be resolved
   */
  public static OwnFiles of(Collection<Path> paths) {
    return new OwnFiles(paths);
  }

  /** The files and folders themselves. */
  public List<Resource> places() {
    return List.copyOf(places);
  }

  /** Whether a resource is one of the files, or lies in one of the folders. */
  public boolean contains(Resource resource) {
    return resource.type().equals(Resource.FILE)
        && places.stream().anyMatch(own -> SegmentMatcher.matchAt(resource, 0, own.segments()));
  }

  /** Whether moving a file resource would move one of the files, or a link that leads to one. */
  public boolean liesUnder(Resource resource) {
    return places.stream().anyMatch(own -> SegmentMatcher.matchAt(own, 0, resource.segments()))
        || links.stream().anyMatch(link -> SegmentMatcher.matchAt(link, 0, resource.segments()));
  }
}
