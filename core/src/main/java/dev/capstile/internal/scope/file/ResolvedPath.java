package dev.capstile.internal.scope.file;

import dev.capstile.internal.scope.Resource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A file or folder, which need not exist.
 *
 * @param path absolute, with no link among its parents, and spelt as the disk spells it
 * @param resource the same place as rules see it
 */
public record ResolvedPath(Path path, Resource resource) {

  static ResolvedPath top(Path root) {
    return new ResolvedPath(root, new Resource(Resource.FILE, List.of()));
  }

  /** The place of {@code relative} under this one, with this one's case rule. Follows no link. */
  public ResolvedPath below(Path relative) {
    ResolvedPath place = this;
    for (Path name : relative) {
      place = place.child(name, ignoresCase());
    }
    return place;
  }

  /** The folder that holds this place; the top folder holds itself. */
  public ResolvedPath parent() {
    Path parent = path.getParent();
    if (parent == null) {
      return this;
    }
    int depth = parent.getNameCount();
    long caseless = resource.caseless() & (depth < Long.SIZE ? (1L << depth) - 1 : -1);
    return new ResolvedPath(
        parent, new Resource(Resource.FILE, resource.segments().subList(0, depth), caseless));
  }

  ResolvedPath child(Path name, boolean ignoresCase) {
    var segments = new ArrayList<>(resource.segments());
    long caseless = resource.caseless() | (ignoresCase ? Resource.caselessBit(segments.size()) : 0);
    segments.add(Resource.nfc(name.toString()));
    return new ResolvedPath(path.resolve(name), new Resource(Resource.FILE, segments, caseless));
  }

  /** Whether the last name may be spelt in any letter case. */
  boolean ignoresCase() {
    return !resource.segments().isEmpty() && resource.ignoresCase(resource.segments().size() - 1);
  }
}
