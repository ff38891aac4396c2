package dev.capstile.internal.rules;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Capabilities' names, and the patterns {@code prefix.*} and {@code *} that cover them. */
final class CapabilityNames {
  private CapabilityNames() {}

  /** Every pattern that covers a name or another pattern, itself included. */
  static Set<String> covering(String name) {
    Set<String> patterns = new LinkedHashSet<>(List.of(name, "*"));
    for (int dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      patterns.add(name.substring(0, dot) + ".*");
    }
    return patterns;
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
