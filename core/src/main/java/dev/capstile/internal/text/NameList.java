package dev.capstile.internal.text;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** Names for a message, which stays short however many there are. */
public final class NameList {
  /** As many as a person takes in at a glance. */
  private static final int MAX_NAMES = 10;

  /** Longer than any real name. */
  private static final int MAX_LENGTH = 128;

  private NameList() {}

  /** The first few names, and how many more there are. */
  public static String of(Collection<String> names) {
    return of(names, ", ");
  }

  /** The same, with another separator. */
  public static String of(Collection<String> names, String separator) {
    String first =
        names.stream()
            .limit(MAX_NAMES)
            .map(name -> Clip.to(MAX_LENGTH, name))
            .collect(joining(separator));
    int more = names.size() - MAX_NAMES;
    return more > 0 ? first + " and " + more + " more" : first;
  }

  /** All the names if they are few, and otherwise those nearest to what was typed, best first. */
  public static String nearest(String typed, Collection<String> names) {
    return of(
        names.size() <= MAX_NAMES ? names : Spelling.byNearness(Clip.to(MAX_LENGTH, typed), names));
  }
}
