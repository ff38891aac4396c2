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
public record FilePlace(Path path, Resource resource) {

  static FilePlace top(Path root) {
    return new FilePlace(root, new Resource(Resource.FILE, List.of()));
  }

  /** The place of {@code relative} under this one, with this one's case rule. Follows no link. */
  public FilePlace below(Path relative) {
    FilePlace place = this;
    for (Path name : relative) {
      place = place.child(name, ignoresCase());
    }
    return place;
  }

  /** The folder that holds this place; the top folder holds itself. */
  public FilePlace parent() {
    Path parent = path.getParent();
    if (parent == null) {
      return this;
    }
    int depth = parent.getNameCount();
    long caseless = resource.caseless() & (depth < Long.SIZE ? (1L << depth) - 1 : -1);
    return new FilePlace(
        parent, new Resource(Resource.FILE, resource.segments().subList(0, depth), caseless));
  }

  FilePlace child(Path name, boolean ignoresCase) {
    var segments = new ArrayList<>(resource.segments());
    long caseless = resource.caseless() | (ignoresCase ? Resource.caselessBit(segments.size()) : 0);
    segments.add(Resource.nfc(name.toString()));
    return new FilePlace(path.resolve(name), new Resource(Resource.FILE, segments, caseless));
  }

  /** Whether the last name may be spelt in any letter case. */
  boolean ignoresCase() {
    return !resource.segments().isEmpty() && resource.ignoresCase(resource.segments().size() - 1);
  }
}
