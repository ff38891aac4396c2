package dev.capstile.internal.rules;

import static dev.capstile.internal.rules.RuleFixtures.NOW;
import static dev.capstile.internal.rules.RuleFixtures.policy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyLintTest {
  private static final List<NeedShape> TOOLS =
      List.of(new NeedShape("x.y", "r", true), new NeedShape("sql", null, false));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          allow x.z | none needs x.z; correct the name
          deny x.y on s:a | write it on r:
          allow sql on r:a | write it on * without except
          allow x.y; until 0 | expired at 2027-01-01T00:00:00Z; remove it
          ask x.y on r:a/*, deny x.* on r:a/** | hidden by deny 'x.* on r:a/**' at capstile.yaml:3
          allow x.*, deny * | hidden by deny '*'
          allow * | lets an ACP agent run any command
          """)
  void warnsOfARuleThatDoesNothing(String rules, String warning) {
    assertThat(PolicyLint.warnings(policy(rules.split(", ", -1)), TOOLS, NOW))
        .singleElement()
        .asString()
        .startsWith("capstile.yaml:3: ")
        .contains(warning);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "allow x.y on r:**, deny x.y on r:a, deny sql on r:a",
        "allow x.*, deny x.y",
        "allow x.y on r:a, deny x.y; except r:a",
        "allow x.y, deny x.y; when args.n > 1, deny x.y; until 1, deny x.y; in dev"
      })
  void keepsQuietAboutRulesThatWork(String rules) {
    assertThat(PolicyLint.warnings(policy(rules.split(", ", -1)), TOOLS, NOW)).isEmpty();
  }

  @Test
  void warnsOfAnAllowThatIsReadAsPlainText() {
    assertThat(PolicyLint.warnings(policy("allow x.y on r:{order}"), TOOLS, NOW))
        .singleElement()
        .asString()
        .contains("write * in place of the placeholder");
  }
}
