package dev.capstile.internal.scope;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a flag of a deny or an ask among a command's arguments, however it is spelt there. */
final class CommandFlags {
  private static final Pattern BUNDLE = Pattern.compile("-([A-Za-z0-9]++)");

  /** To these, {@code -delete} is one option and not six. */
  private static final Set<String> NO_BUNDLES =
      Set.of("find", "java", "javac", "go", "gcc", "g++", "clang", "terraform", "openssl");

  /** The spellings of a flag that people restrict, of which a rule has only one. */
  private static final Map<String, List<Set<String>>> SYNONYMS =
      Map.of(
          "rm", List.of(Set.of("-r", "-R", "--recursive"), Set.of("-f", "--force")),
          "chmod", List.of(Set.of("-R", "--recursive")),
          "sed", List.of(Set.of("-i", "--in-place")),
          "git push", List.of(Set.of("-f", "--force"), Set.of("-d", "--delete")),
          "git clean", List.of(Set.of("-f", "--force")),
          "git commit", List.of(Set.of("-n", "--no-verify")));

  private final List<String> arguments;
  private final boolean bundles;
  private final boolean pushes;
  private final List<Set<String>> synonyms;

  /** Takes the rule's subcommand, which is empty if it has none. */
  CommandFlags(String program, String subcommand, List<String> arguments) {
    String command = subcommand.isEmpty() ? program : program + " " + subcommand;
    this.arguments = arguments;
    this.bundles = !NO_BUNDLES.contains(program);
    this.pushes = command.equals("git push");
    this.synonyms = SYNONYMS.getOrDefault(command, List.of());
  }

  static boolean isFlag(Glob word) {
    return word.head().startsWith("-") && !(word.isLiteral() && word.head().matches("--?"));
  }

  boolean has(Glob flag) {
    if (!flag.isLiteral()) {
      return arguments.stream().anyMatch(word -> flag.mayMatch(word));
    }
    String text = flag.head();
    return (bundles && BUNDLE.matcher(text).matches())
        ? text.chars().skip(1).allMatch(letter -> hasInAnySpelling("-" + (char) letter))
        : hasInAnySpelling(text);
  }

  private boolean hasInAnySpelling(String flag) {
    Set<String> spellings =
        synonyms.stream().filter(set -> set.contains(flag)).findFirst().orElse(Set.of(flag));
    // "git push origin +main" forces too.
    boolean forced = pushes && spellings.contains("-f");
    return arguments.stream()
        .anyMatch(
            word ->
                (forced && word.startsWith("+"))
                    || spellings.stream().anyMatch(spelling -> gives(word, spelling)));
  }

  private boolean gives(String word, String flag) {
    if (flag.startsWith("--") || !bundles || flag.length() > 2) {
      String name =
          word.contains("=") && !flag.contains("=") ? word.substring(0, word.indexOf('=')) : word;
      // Most programs take the start of a long option for all of it.
      return Glob.literal(flag).mayMatch(name)
          || (name.length() > 2 && name.startsWith("--") && flag.startsWith(name));
    }
    Matcher bundle = BUNDLE.matcher(word);
    if (bundle.lookingAt() && bundle.group(1).indexOf(flag.charAt(1)) >= 0) {
      return true;
    }
    // Unknown text may supply the letter, in a word that can be a bundle.
    return Resource.isUnknown(word) ? word.matches("(?:-|\0)[A-Za-z0-9\0]*+") : word.equals(flag);
  }
}
