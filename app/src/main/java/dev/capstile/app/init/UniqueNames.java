package dev.capstile.app.init;

import java.util.Collection;

/** Names that must differ, also on a volume that ignores letter case. */
final class UniqueNames {
  private UniqueNames() {}

  /** The stem, with a number after it if it is taken. */
  static String unique(String stem, Collection<String> taken) {
    String name = stem;
    for (int number = 2; isTaken(name, taken); number++) {
      name = stem + "_" + number;
    }
    return name;
  }

  /** Secrets are named after servers, and a variable's name has only one kind of separator. */
  private static boolean isTaken(String name, Collection<String> taken) {
    String plain = name.replace('-', '_');
    return taken.stream().anyMatch(other -> other.replace('-', '_').equalsIgnoreCase(plain));
  }
}
