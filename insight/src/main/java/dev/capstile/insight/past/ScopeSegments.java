package dev.capstile.insight.past;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes apart the audit's resources and the policy's scopes, so that they can be compared. */
public final class ScopeSegments {
  private static final Pattern URL = Pattern.compile("(?s)(\\w+)://([^/]+?)(?::(\\d+))?(/.*)?");

  private ScopeSegments() {}

  /** What {@link Resource#toString} spelt; empty for {@code *} and for what was cut short. */
  public static Optional<Resource> resource(String text) {
    int colon = text.indexOf(':');
    if (colon < 0) {
      return Optional.empty();
    }
    String type = text.substring(0, colon);
    String path = text.substring(colon + 1);
    if (!type.equals(Resource.URL)) {
      return Optional.of(new Resource(type, split(path).toList()));
    }
    Matcher url = URL.matcher(path);
    if (!url.matches()) {
      return Optional.empty();
    }
    String port = requireNonNullElse(url.group(3), Resource.defaultPort(url.group(1)));
    Stream<String> origin = Stream.of(url.group(1), url.group(2), port);
    Stream<String> rest = split(requireNonNullElse(url.group(4), ""));
    return Optional.of(new Resource(type, Stream.concat(origin, rest).toList()));
  }

  /** The scope's segments, with their wildcards. */
  public static List<String> of(Scope scope) {
    String text = scope.toString();
    return scope.type() == null
        ? List.of("**")
        : split(text.substring(text.indexOf(':') + 1)).toList();
  }

  private static Stream<String> split(String path) {
    return Stream.of(path.split("/")).filter(segment -> !segment.isEmpty());
  }
}
