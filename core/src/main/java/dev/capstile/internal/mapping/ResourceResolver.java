package dev.capstile.internal.mapping;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.scope.file.ResolvedPath;
import dev.capstile.internal.scope.url.UrlParser;
import dev.capstile.internal.scope.url.WebAddress;
import dev.capstile.internal.text.FieldText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Resolves the texts of one call, each only once, so that all its needs speak of the same place.
 * What cannot be resolved is an {@link IllegalArgumentException} whose message quotes no text.
 */
final class ResourceResolver {
  /** As for a file's path. A resource goes into the audit, which keeps it for ever. */
  private static final int MAX_LENGTH = 4096;

  private static final Pattern TYPED = Pattern.compile("([A-Za-z][\\w.-]*):(.*)", Pattern.DOTALL);

  private final Path base;
  private final Map<String, ResolvedResource> files = new HashMap<>();

  ResourceResolver(Path base) {
    this.base = base;
  }

  /** Whether this type has several spellings for one resource. */
  static boolean isResolved(String type) {
    return type.equals(Resource.FILE) || type.equals(Resource.URL);
  }

  /** The target of {@code TYPE:PATH}. */
  ResolvedResource of(String text) {
    Matcher typed = TYPED.matcher(text);
    if (!typed.matches()) {
      throw new IllegalArgumentException("it must be a resource of the form TYPE:PATH");
    }
    return of(typed.group(1), typed.group(2));
  }

  ResolvedResource of(String type, String path) {
    if (type.equals(Resource.FILE)) {
      return files.computeIfAbsent(path, this::file);
    }
    if (type.equals(Resource.URL)) {
      WebAddress url = UrlParser.locate(path);
      return new ResolvedResource(url.resource(), null, url.url(), url.otherReadings());
    }
    return plain(type, path);
  }

  private ResolvedResource file(String path) {
    List<ResolvedPath> links = new ArrayList<>();
    ResolvedPath file = PathResolver.resolve(base, path, links::add);
    // A link to the base or above, such as /tmp on macOS, says nothing about this file.
    links.removeIf(link -> real(base).startsWith(real(link.path())));
    return new ResolvedResource(
        file.resource(),
        file,
        file.path().toString(),
        links.stream().map(ResolvedPath::resource).toList());
  }

  private static Path real(Path path) {
    return PathResolver.realPath(path);
  }

  /** The target of a type that has one spelling for each resource. */
  static ResolvedResource plain(String type, String path) {
    if (isResolved(type.toLowerCase(Locale.ROOT))) {
      throw new IllegalArgumentException("the types file and url are spelt in lower case");
    }
    return new ResolvedResource(new Resource(type, segments(path)), path);
  }

  /** Splits text that reaches the tool as it is, and so must have only one reading. */
  static List<String> segments(String path) {
    if (path.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("it is longer than " + MAX_LENGTH + " characters");
    }
    if (FieldText.hasControlCharacter(path)) {
      throw new IllegalArgumentException("it holds a control character");
    }
    List<String> segments = List.of(path.split("/", -1));
    if (segments.contains("")) {
      throw new IllegalArgumentException("it is empty, or has an empty segment");
    }
    if (segments.contains(".") || segments.contains("..")) {
      throw new IllegalArgumentException("it has '.' or '..' as a segment");
    }
    return segments;
  }
}
