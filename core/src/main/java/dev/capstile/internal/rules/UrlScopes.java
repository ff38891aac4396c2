package dev.capstile.internal.rules;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.UnaryOperator.identity;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.url.UrlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code url:} scopes. Each literal part goes through {@link UrlParser}, as resources do. */
final class UrlScopes {
  private static final Pattern FORM =
      Pattern.compile(
          "(?<scheme>[A-Za-z*][A-Za-z0-9+.*-]*)://(?<host>\\[[^\\]]*]|[^/:]+)"
              + "(?::(?<port>[0-9*]+))?(?<path>/.*)?");

  /** Stands in for the parts of a URL that are not being read. */
  private static final String SOME_ORIGIN = "https://host";

  private UrlScopes() {}

  /** The segments of a scope; throws IllegalArgumentException with the cause if it is malformed. */
  static List<SegmentTemplate> parse(String url) {
    if (url.equals("**")) {
      return List.of(SegmentTemplate.of(Glob.ANY_DEPTH));
    }
    if (url.contains("?") || url.contains("#") || url.matches("[^/]*//[^/]*@.*")) {
      throw new IllegalArgumentException(
          "a user, a query and a fragment are never compared, so leave them out");
    }
    Matcher parts = FORM.matcher(url);
    if (!parts.matches()) {
      throw new IllegalArgumentException("write url:SCHEME://HOST/PATH, or url:** for every URL");
    }
    String scheme = lower(parts.group("scheme"));
    if (!scheme.contains("*") && Resource.defaultPort(scheme).isEmpty()) {
      throw new IllegalArgumentException("its scheme must be http, https, ws, wss or have a *");
    }
    String host = parts.group("host");
    String port = parts.group("port");
    String path = requireNonNullElse(parts.group("path"), "");
    if (host.equals("**") && port == null && path.isEmpty()) {
      return List.of(segment(scheme), SegmentTemplate.of(Glob.ANY_DEPTH));
    }
    if (scheme.contains("**") || host.contains("**")) {
      throw new IllegalArgumentException("in a scheme or host use one *, which also matches dots");
    }
    List<SegmentTemplate> segments =
        new ArrayList<>(List.of(segment(scheme), host(host), segment(port(scheme, port))));
    for (String segment : path.split("/|%2[fF]", -1)) {
      if (Set.of(".", "..").contains(lower(segment).replace("%2e", "."))) {
        throw new IllegalArgumentException("write its path without . and ..");
      }
      if (!segment.isEmpty()) {
        segments.add(SegmentTemplate.parse(segment, UrlScopes::decoded, identity()));
      }
    }
    return segments;
  }

  private static SegmentTemplate host(String host) {
    if (SegmentTemplate.isLiteral(host)) {
      return SegmentTemplate.of(
          Glob.literal(UrlParser.resolve("https://" + host).segments().get(1)));
    }
    if (host.startsWith("[") || !host.chars().allMatch(c -> c > ' ' && c < 0x7f && c != '%')) {
      throw new IllegalArgumentException(
          "a host with a wildcard must be a name in ASCII, with xn-- for other letters");
    }
    return segment(host.endsWith(".") ? host.substring(0, host.length() - 1) : host);
  }

  private static String port(String scheme, @Nullable String port) {
    if (port == null) {
      return scheme.contains("*") ? "*" : Resource.defaultPort(scheme);
    }
    return port.contains("*")
        ? port.replaceAll("\\*+", "*")
        : UrlParser.resolve(SOME_ORIGIN + ":" + port).segments().get(2);
  }

  /**
   * The padding keeps a piece such as the dot of {@code *.*} from being read as a whole segment.
   */
  private static String decoded(String piece) {
    return UrlParser.resolve(SOME_ORIGIN + "/_" + piece).segments().getLast().substring(1);
  }

  private static SegmentTemplate segment(String text) {
    return SegmentTemplate.parse(text, UrlScopes::lower, UrlScopes::lower);
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
