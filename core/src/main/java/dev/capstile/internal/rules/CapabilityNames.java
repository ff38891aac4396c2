package dev.capstile.internal.rules;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Capabilities' names, and the patterns {@code prefix.*} and {@code *} that cover them. */
final class CapabilityNames {
  private final Map<String, List<String>> usedCovering = new HashMap<>();

  /** Prepares for a policy whose rules have these names and patterns. */
  CapabilityNames(Set<String> used) {
    for (String name : used) {
      usedCovering.put(name, covering(name).filter(used::contains).map(String::intern).toList());
    }
  }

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

  /** Those of {@link #covering} that some rule of the policy has. */
  List<String> usedCovering(String name) {
    List<String> known = usedCovering.get(name);
    // Whatever covers the name also covers the narrowest pattern that does.
    int dot = name.length();
    while (known == null && dot >= 0) {
      dot = name.lastIndexOf('.', dot - 1);
      known = usedCovering.get(name.substring(0, dot + 1) + "*");
    }
    return known == null ? List.of() : known;
  }
}
