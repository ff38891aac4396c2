package dev.capstile.internal.scope.url;

import dev.capstile.internal.scope.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses web addresses, and refuses each spelling that two parsers could read differently. */
public final class UrlParser {
  /** Eight times what common servers accept in a request line. */
  private static final int MAX_LENGTH = 65_536;

  private static final int MAX_PORT = 65_535;

  /** Each doubles the readings of a URL. GitLab's API has two: a project and a file. */
  private static final int MAX_SEGMENTS_WITH_SLASH = 4;

  private static final Pattern URL =
      Pattern.compile(
          "(?<scheme>[A-Za-z]+)://(?<authority>[^/?#]*)(?<path>[^?#]*)(?<rest>.*)", Pattern.DOTALL);
  private static final Pattern AUTHORITY =
      Pattern.compile("(?<host>\\[[^\\]]*\\]|[^:]*)(?::(?<port>[0-9]{1,5}))?");

  /** Decoded segments that some server would cut short, decode again or take for dots. */
  private static final Pattern AMBIGUOUS =
      Pattern.compile("[\\\\\\p{Cc}]|(^|/)\\.\\.?([;/]|$)|^/+$|%(2[eEfF]|5[cC])");

  private UrlParser() {}

  /** The resource of {@link #locate}. */
  public static Resource resolve(String text) {
    return locate(text).resource();
  }

  /**
   * The address that {@code text} means, with dot segments resolved.
   *
   * @throws IllegalArgumentException if it is not one plain web address; the message quotes nothing
   */
  public static WebAddress locate(String text) {
    require(text.length() <= MAX_LENGTH, "is longer than " + MAX_LENGTH + " characters");
    require(text.chars().noneMatch(Character::isISOControl), "holds a control character");
    Matcher url = URL.matcher(text);
    String scheme = url.matches() ? url.group("scheme").toLowerCase(Locale.ROOT) : "";
    String defaultPort = Resource.defaultPort(scheme);
    require(!defaultPort.isEmpty(), "must start with http://, https://, ws:// or wss://");
    require(!url.group("authority").contains("@"), "must not name a user");
    Matcher authority = AUTHORITY.matcher(url.group("authority"));
    require(authority.matches(), "has a malformed host or port");
    String host = HostNames.normalize(authority.group("host"));
    String port = authority.group("port") == null ? defaultPort : port(authority.group("port"));

    List<String> path = withoutDots(url.group("path"));
    List<String> names =
        path.stream().filter(raw -> !raw.isEmpty()).map(UrlParser::decode).toList();
    List<Resource> readings = readings(List.of(scheme, host, port), names);
    String origin = scheme + "://" + host + (port.equals(defaultPort) ? "" : ":" + port);
    String spelt =
        PercentEscapes.path("/" + String.join("/", path)) + PercentEscapes.query(url.group("rest"));
    return new WebAddress(
        origin + spelt, readings.getFirst(), readings.subList(1, readings.size()));
  }

  /**
   * Each way to read the names that hold a slash, as several segments or as one; all split first.
   */
  private static List<Resource> readings(List<String> origin, List<String> names) {
    long withSlash = names.stream().filter(name -> name.contains("/")).count();
    require(withSlash <= MAX_SEGMENTS_WITH_SLASH, "has too many segments with an encoded slash");
    List<Resource> readings = new ArrayList<>();
    for (int keptWhole = 0; keptWhole < 1 << withSlash; keptWhole++) {
      List<String> segments = new ArrayList<>(origin);
      int bit = 0;
      for (String name : names) {
        if (name.contains("/") && (keptWhole & (1 << bit++)) == 0) {
          Stream.of(name.split("/", -1)).filter(part -> !part.isEmpty()).forEach(segments::add);
        } else {
          segments.add(name);
        }
      }
      readings.add(new Resource(Resource.URL, segments));
    }
    return List.copyOf(readings);
  }

  private static String port(String digits) {
    int port = Integer.parseInt(digits);
    require(port > 0 && port <= MAX_PORT, "has a port outside 1 to " + MAX_PORT);
    return Integer.toString(port);
  }

  /** The segments as spelt; the last is empty if the path ends with a slash. */
  private static List<String> withoutDots(String path) {
    require(!path.contains("//"), "has an empty path segment");
    List<String> kept = new ArrayList<>();
    String last = "";
    for (String segment : path.split("/", -1)) {
      last = segment;
      if (segment.equals("..") && !kept.isEmpty()) {
        kept.removeLast();
      } else if (isName(segment)) {
        kept.add(segment);
      }
    }
    if (!isName(last)) {
      kept.add("");
    }
    return kept;
  }

  private static boolean isName(String segment) {
    return !segment.isEmpty() && !segment.equals(".") && !segment.equals("..");
  }

  private static String decode(String raw) {
    String segment = PercentEscapes.decode(raw);
    require(
        !AMBIGUOUS.matcher(segment).find(),
        "has a backslash, or a disguised slash, dot or control character, in its path");
    return segment;
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException("the URL " + otherwise);
    }
  }
}
