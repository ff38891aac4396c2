package dev.capstile.internal.text;

import java.util.Collection;
import java.util.List;

/** The rule for the groups of an actor or an operator, which are compared exactly. */
public final class GroupNames {
  /** Five times what Entra ID puts in a token, and a bound on what is stored for each login. */
  private static final int MAX_GROUPS = 1000;

  private GroupNames() {}

  /**
   * The groups in order, each once.
   *
   * @throws IllegalArgumentException if they are too many, or one is no name; the message may be
   *     shown
   */
  public static List<String> check(Collection<String> groups) {
    if (groups.size() > MAX_GROUPS) {
      throw new IllegalArgumentException("at most " + MAX_GROUPS + " groups can be given");
    }
    if (groups.stream().anyMatch(name -> name.isBlank() || FieldText.fault("", name).isPresent())) {
      throw new IllegalArgumentException(
          "a group's name is one line of 1 to " + FieldText.MAX_LENGTH + " characters");
    }
    return groups.stream().distinct().sorted().toList();
  }
}
