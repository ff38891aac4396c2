package dev.capstile.internal.config;

import dev.capstile.internal.rules.RuleSpec;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses an environment's name that would keep a rule from holding where it was meant to. */
final class EnvironmentNames {
  private EnvironmentNames() {}

  /** Checks the top-level {@code environment}, and the names in each rule against it. */
  static void check(@Nullable YamlNode environment, List<RuleSpec> rules) {
    String here = environment == null ? "" : environment.text();
    if (environment != null && here.contains(",")) {
      throw environment
          .origin()
          .error("'environment' is the one place where this gate runs, such as prod");
    }
    for (RuleSpec rule : rules) {
      if (!rule.environments().contains(here)) {
        rule.environments().forEach(name -> check(name, here, rule));
      }
    }
  }

  private static void check(String name, String here, RuleSpec rule) {
    if (name.matches("(?i)all|any|!.*|.*[*|].*")) {
      throw rule.origin()
          .error(
              "'environments' lists whole names, as in [prod, staging]; leave it out to mean all");
    }
    if (!plain(here).isEmpty()
        && Stream.of(name.split("[\\s\\[\\]]+", -1))
            .map(EnvironmentNames::plain)
            .anyMatch(plain(here)::equals)) {
      throw rule.origin()
          .error(
              "'%s' is not this environment, '%s'; write 'environments: [%s]', with a comma before any other"
                  .formatted(name, here, here));
    }
  }

  /** The same for the spellings that nobody would give to two different environments. */
  private static String plain(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]", "")
        .replace("production", "prod")
        .replace("development", "dev")
        .replace("staging", "stage");
  }
}
