package dev.capstile.internal.rules;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.source.Origin;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a rule's {@code environments}. */
final class RuleEnvironments {
  private static final Map<String, String> SHORT_NAMES =
      Map.of(
          "production", "prod", "development", "dev", "staging", "stage", "all", "*", "any", "*");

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
