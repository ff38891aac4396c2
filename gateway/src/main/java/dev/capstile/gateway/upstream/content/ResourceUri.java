package dev.capstile.gateway.upstream.content;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.text.Utf8;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A resource's URI as the policy sees it. The server gets the URI as it came, so any spelling that
 * a server could read in two ways is refused.
 *
 * @param segments the scheme in lower case, then the rest up to any query, split and decoded
 * @param files the local paths that a server might take it for; none unless it is a file: URI
 */
record ResourceUri(List<String> segments, List<String> files) {
  private static final Pattern FORM =
      Pattern.compile("(?<scheme>[A-Za-z][A-Za-z0-9+.-]*):(?<path>[^?#]*)(?<rest>.*)");

  /** Decoded segments that some server would split, trim, decode again or take for dots. */
  private static final Pattern AMBIGUOUS =
      Pattern.compile("[/\\\\\\p{Cc}\uFFFD]|^\\s|\\s$|^\\.\\.?(;|$)|%\\p{XDigit}{2}");

  /**
   * Reads a URI.
   *
   * @throws IllegalArgumentException whose message quotes nothing
   */
  static ResourceUri parse(String uri) {
    Matcher form = FORM.matcher(uri);
    if (!form.matches()) {
      throw new IllegalArgumentException("the URI must start with a scheme, and be on one line");
    }
    String scheme = form.group("scheme").toLowerCase(Locale.ROOT);
    String path = form.group("path");
    List<String> names =
        Stream.of(path.split("/", -1))
            .filter(raw -> !raw.isEmpty())
            .map(ResourceUri::decode)
            .toList();
    boolean file = scheme.equals(Resource.FILE);
    if (file && !form.group("rest").isEmpty()) {
      throw new IllegalArgumentException("a file: URI must have no query or fragment");
    }
    return new ResourceUri(
        Stream.concat(Stream.of(scheme), names.stream()).toList(),
        file ? files(path, names) : List.of());
  }

  /** One URI that a template could give, with braces where a variable stands. */
  static String example(String template) {
    return template
        .replaceAll("\\{[?&#][^{}]*}", "")
        .replaceAll("\\{/[^{}]*}", "/{}")
        .replaceAll("\\{[^{}]*}", "{}");
  }

  /** Of {@code file://a/b}, a parser makes {@code /b}, and cutting the scheme off {@code a/b}. */
  private static List<String> files(String path, List<String> names) {
    String relative = names.isEmpty() ? "." : String.join("/", names);
    if (path.matches("//[^/].*")) {
      return List.of("/" + String.join("/", names.subList(1, names.size())), relative);
    }
    return path.startsWith("/") ? List.of("/" + relative) : List.of("/" + relative, relative);
  }

  private static String decode(String raw) {
    String segment = Utf8.percentDecodeLeniently(raw);
    if (AMBIGUOUS.matcher(segment).find()) {
      throw new IllegalArgumentException(
          "the URI has a dot segment, a backslash, an outer space or a disguised character");
    }
    return segment;
  }
}
