package dev.capstile.internal.mapping;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.ResolvedPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a filled template points at.
 *
 * @param file the same place on disk, if it is a file or folder
 * @param spelling the text after the type, as a tool must get it
 * @param links the links through which the call's text reaches the file, or a URL's other readings
 */
record ResolvedResource(
    Resource resource, @Nullable ResolvedPath file, String spelling, List<Resource> links) {
  /** Something that is not on disk. */
  ResolvedResource(Resource resource, String spelling) {
    this(resource, null, spelling, List.of());
  }

  /** Whether a segment holds a slash, so that a careless tool might take it for several. */
  boolean hasSlashInSegment() {
    return String.join("", resource.segments()).contains("/");
  }
}
