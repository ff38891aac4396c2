package dev.capstile.internal.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WholeNeedsTest {
  private static final List<String> GLOBS = List.of("a", "b", "*", "**");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          allow          | allow x on r:a/b
          out_of_scope   | allow x on r:a/b/c
          out_of_scope   | allow x on r:a/**; except r:a/b/c
          allow          | allow x on r:a/**; except r:a/c/**
          denied_by_rule | allow x, deny x on r:a/b/c
          denied_by_rule | allow x, deny * on r:**/c
          allow          | allow x, deny x on r:a/c/**
          allow          | allow x, deny x on other:a/b/c
          allow          | allow x, deny x on r:a/b/c; until -1
          allow          | allow x, deny x on r:a/b/c; when args.n == 6
          allow          | allow x, deny x on r:a/**; except r:a/b/**
          allow          | allow x, deny x on r:a/*; except r:a/b
          denied_by_rule | allow x, deny x on r:a/**; except r:a/b
          denied_by_rule | allow x, deny x on r:a/b/c; except r:a/{call.actorId}/**
          ask            | allow x, ask x on r:a/b/c
          out_of_scope   | ask x on r:a/b/c
          """)
  void ruleOnAPartBindsANeedOfTheWhole(String answer, String rules) {
    assertThat(answer(RuleFixtures.policy(rules.split(", ", -1)), Need.Kind.WHOLE, "r:a/b"))
        .isEqualTo(answer);
  }

  @Test
  void wholeIsAllowedOnlyIfEveryPartIs() {
    var random = new Random(1);
    int allowed = 0;
    for (int round = 0; round < 600; round++) {
      String rule =
          "%s x on %s; except %s"
              .formatted(random.nextBoolean() ? "deny" : "ask", scope(random), scope(random));
      Policy policy = RuleFixtures.policy("allow x", rule);
      if (answer(policy, Need.Kind.WHOLE, "r:a/b").equals("allow")) {
        allowed++;
        for (String part :
            List.of("", "/a", "/b", "/c", "/a/a", "/a/b", "/b/a", "/c/c", "/c/a/b")) {
          assertThat(answer(policy, Need.Kind.ORDINARY, "r:a/b" + part))
              .as(rule)
              .isEqualTo("allow");
        }
      }
    }
    assertThat(allowed).isBetween(150, 450);
  }

  private static String scope(Random random) {
    return Stream.generate(() -> GLOBS.get(random.nextInt(GLOBS.size())))
        .limit(1 + random.nextInt(4))
        .collect(Collectors.joining("/", "r:", ""));
  }

  private static String answer(Policy policy, Need.Kind kind, String resource) {
    return RuleFixtures.answer(
        policy, new Need("x", RuleFixtures.resource(resource), kind, null), Map.of());
  }
}
