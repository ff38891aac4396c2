package dev.capstile.internal.rules;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.Spelling;
import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a rule's {@code environments}. */
final class RuleEnvironments {
  private static final Map<String, String> SHORT_NAMES =
      Map.of(
          "production",
          "prod",
          "development",
          "dev",
          "staging",
          "stage",
          "prd",
          "prod",
          "stg",
          "stage",
          "all",
          "*",
          "any",
          "*");

  private RuleEnvironments() {}

  /** The names, where one item may list several: {@code prod, staging}. */
  static List<String> listed(List<String> items, Origin origin) {
    List<String> names =
        items.stream()
            .flatMap(item -> Stream.of(item.split("[,|;]", -1)))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .toList();
    if (names.isEmpty() != items.isEmpty()
        || names.stream().anyMatch(name -> name.matches("[!^].*|not .*"))) {
      throw origin.error("list the environments in which the rule holds, like [prod, staging]");
    }
    return names;
  }

  /** Whether the rule holds in this environment. An allow has to spell its name exactly. */
  static boolean hold(RuleSpec rule, @Nullable String environment) {
    if (rule.environments().isEmpty()) {
      return true;
    }
    if (rule.verdict() == Verdict.ALLOW) {
      return environment != null && rule.environments().contains(environment);
    }
    // An unnamed environment could be any, so it gets every restriction.
    return environment == null
        || rule.environments().stream()
            .flatMap(name -> Stream.concat(Stream.of(name), Stream.of(name.split("\\s+", -1))))
            .anyMatch(
                name ->
                    matches(name, environment) || matches(shortName(name), shortName(environment)));
  }

  /**
   * What to write in place of a name that is a slip of the pen for a known environment.
   *
   * @param known the names that the configuration is sure to mean
   */
  static Optional<String> misspelt(RuleSpec rule, Collection<String> known) {
    return rule.environments().stream()
        .filter(name -> !name.contains("*"))
        .filter(name -> known.stream().noneMatch(each -> shortName(each).equals(shortName(name))))
        .flatMap(
            name ->
                known.stream()
                    .filter(right -> spellings(right).anyMatch(each -> isSlip(name, each)))
                    .map(right -> "write the environment %s, not %s".formatted(right, name)))
        .findFirst();
  }

  private static Stream<String> spellings(String name) {
    return Stream.concat(
        Stream.of(name, shortName(name)),
        SHORT_NAMES.keySet().stream().filter(other -> shortName(other).equals(shortName(name))));
  }

  /** Neither siblings such as prod-a and prod-b, nor words such as test and west, are slips. */
  private static boolean isSlip(String written, String right) {
    String common = right.length() > 4 ? right.substring(0, right.length() - 1) : right;
    boolean sibling = written.length() == common.length() + 1 && written.startsWith(common);
    boolean otherWord =
        !written.regionMatches(true, 0, right, 0, 1)
            && written.length() == right.length()
            && !written.regionMatches(true, 1, right, 0, 1);
    return !sibling && !otherWord && Spelling.isSlip(written, right);
  }

  private static boolean matches(String pattern, String environment) {
    return Glob.of(List.of(pattern.split("\\*", -1))).matches(environment, true);
  }

  private static String shortName(String name) {
    String plain =
        Normalizer.normalize(name, Normalizer.Form.NFKC)
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{N}*]", "");
    return SHORT_NAMES.getOrDefault(plain, plain);
  }
}
