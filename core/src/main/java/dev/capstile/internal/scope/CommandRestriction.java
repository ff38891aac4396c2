package dev.capstile.internal.scope;

import java.util.ArrayList;
import java.util.List;

/**
 * Matches the {@code command:} scope of a deny or an ask. The command must have the rule's flags,
 * anywhere, and its other words in their order, with anything between them.
 */
final class CommandRestriction {
  private final List<String> words;
  private final List<Glob> operands;

  private CommandRestriction(List<String> words, List<Glob> operands) {
    this.words = words;
    this.operands = operands;
  }

  /**
   * Whether the rule holds for the command.
   *
   * @param rule the rule's words as they were written
   */
  static boolean matches(List<Glob> rule, Resource command) {
    List<String> words = command.segments();
    boolean anyProgram = rule.getFirst().isAnyDepth();
    if (words.isEmpty()
        || !(anyProgram || rule.getFirst().matches(words.getFirst(), command.ignoresCase(0)))) {
      return words.isEmpty() && rule.stream().allMatch(Glob::isAnyDepth);
    }
    List<Glob> rest = rule.subList(1, rule.size());
    Glob first =
        rest.stream().filter(word -> !CommandFlags.isFlag(word)).findFirst().orElse(Glob.ANY_DEPTH);
    String subcommand =
        !anyProgram && first.isLiteral() && Subcommands.isSubcommand(words.getFirst(), first.head())
            ? first.head()
            : "";
    var flags = new CommandFlags(words.getFirst(), subcommand, words.subList(1, words.size()));
    if (!rest.stream().filter(CommandFlags::isFlag).allMatch(flags::has)) {
      return false;
    }
    var restriction =
        new CommandRestriction(
            words,
            rest.stream()
                .filter(word -> !CommandFlags.isFlag(word) && !word.isAnyDepth())
                .toList());
    if (subcommand.isEmpty()) {
      return restriction.hasOperands(0, anyProgram ? 0 : 1);
    }
    // With an alias of the line's own making, any word may be the subcommand.
    if (words.getFirst().equals("git")
        && words.stream().anyMatch(word -> word.matches("(?is)(?:--config-env=)?alias\\..*=.*"))) {
      return true;
    }
    return Subcommands.places(words).stream()
        .filter(at -> first.mayMatch(words.get(at)))
        .findFirst()
        .filter(at -> restriction.hasOperands(1, isSeveral(words.get(at)) ? at : at + 1))
        .isPresent();
  }

  /** Whether the operands from one index on occur among the words from another. */
  private boolean hasOperands(int firstOperand, int firstWord) {
    int next = firstOperand;
    for (int at = firstWord; at < words.size() && next < operands.size(); at++) {
      String word = words.get(at);
      int taken;
      do {
        taken = operandsIn(word, next);
        next += taken;
      } while (taken > 0 && next < operands.size() && Resource.isUnknown(word));
    }
    return next == operands.size();
  }

  /**
   * How many operands the word matches: several if it is {@code release/1.0} to {@code release/*}.
   */
  private int operandsIn(String word, int first) {
    int most = 0;
    for (String spelling : spellings(word)) {
      most = Math.max(most, operands.get(first).mayMatch(spelling) ? 1 : 0);
      String[] pieces = spelling.split("/", -1);
      int count = 0;
      while (count < pieces.length
          && first + count < operands.size()
          && operands.get(first + count).mayMatch(pieces[count])) {
        count++;
      }
      // A word may go on where the rule has ended in a wildcard, or in unknown text.
      boolean whole = count == pieces.length || (count > 1 && first + count == operands.size());
      most = Math.max(most, whole ? count : 0);
      if (whole && count > 0 && Resource.isUnknown(pieces[count - 1])) {
        return operands.size() - first;
      }
    }
    return most;
  }

  /** The word, and what else it means as a path, an option's value or a git refspec. */
  private List<String> spellings(String word) {
    List<String> spellings = new ArrayList<>(List.of(word));
    spellings.add(word.replaceFirst("^\\./(?=.)", "").replaceFirst("(?<=[^/])/++$", ""));
    if (word.startsWith("-") && word.contains("=")) {
      spellings.add(word.substring(word.indexOf('=') + 1));
    }
    if (words.getFirst().equals("git")) {
      spellings.add(
          word.substring(word.indexOf(':') + 1).replaceFirst("^\\+?(?:refs/heads/)?", ""));
    }
    return spellings;
  }

  private static boolean isSeveral(String word) {
    return word.contains(Resource.UNKNOWN_WORDS);
  }
}
