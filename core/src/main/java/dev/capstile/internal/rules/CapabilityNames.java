package dev.capstile.internal.rules;

import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Capabilities' names, and the patterns {@code prefix.*} and {@code *} that cover them. */
final class CapabilityNames {
  private CapabilityNames() {}

  /** Every pattern that covers a name or another pattern, itself included. */
  static Stream<String> covering(String name) {
    Stream<String> prefixes =
        IntStream.range(0, name.length())
            .filter(i -> name.charAt(i) == '.')
            .mapToObj(dot -> name.substring(0, dot) + ".*");
    return Stream.concat(Stream.of(name, "*"), prefixes).distinct();
  }

  /** Whether a rule's name or pattern covers a name. */
  static boolean covers(String pattern, String name) {
    return pattern.equals(name)
        || (pattern.endsWith("*") && name.regionMatches(0, pattern, 0, pattern.length() - 1));
  }

  /** Whether some name falls under both, each of which may be a pattern. */
  static boolean overlap(String a, String b) {
    return covers(a, b) || covers(b, a);
  }
}
