package dev.capstile.internal.scope.file;

import dev.capstile.internal.scope.Resource;
import java.util.List;
import java.util.stream.IntStream;

/** Compares the segments of a resource with plain names, by the resource's own case rule. */
public final class SegmentMatcher {
  private SegmentMatcher() {}

  /** Each index from which the resource has {@code names} in a row. */
  public static IntStream occurrences(Resource resource, List<String> names) {
    return IntStream.range(0, resource.segments().size()).filter(i -> matchAt(resource, i, names));
  }

  /** Whether the resource has {@code names} in a row, with the first at index {@code start}. */
  public static boolean matchAt(Resource resource, int start, List<String> names) {
    if (start + names.size() > resource.segments().size()) {
      return false;
    }
    for (int i = 0; i < names.size(); i++) {
      String segment = resource.segments().get(start + i);
      String name = names.get(i);
      if (!(resource.ignoresCase(start + i)
          ? segment.equalsIgnoreCase(name)
          : segment.equals(name))) {
        return false;
      }
    }
    return true;
  }
}
