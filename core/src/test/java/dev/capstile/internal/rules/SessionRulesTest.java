package dev.capstile.internal.rules;

import static dev.capstile.internal.rules.RuleFixtures.NOW;
import static dev.capstile.internal.rules.RuleFixtures.policy;
import static dev.capstile.internal.rules.RuleFixtures.resource;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules on a session's folder and on commands. */
class SessionRulesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          allow x on file:{call.cwd}/**                | /p/a | file:p/a/b               | allow
          allow x on file:{call.cwd}/**                | /p/a | file:p/ab                | block
          allow x on file:{call.cwd}/**                | /p/* | file:p/a/b               | block
          allow x on file:{call.cwd}/**                |      | file:p/a/b               | block
          allow x, deny x on file:{call.cwd}/key       | /p/a | file:q/key               | allow
          allow x, deny x on file:{call.cwd}/key       |      | file:q/key               | block
          allow x; when call.cwd == '/p/a'             | /p/a | file:q                   | allow
          allow x; when call.cwd != '/p/a'             |      | file:q                   | block
          allow x on command:git/status                |      | command:git/status/-s    | block
          allow x on command:git/status/**             |      | command:git/-c/a/status  | block
          allow x on command:ls/**                     |      | *                        | block
          allow x, ask x on command:git/push           |      | command:git/-C/web/push/a | ask
          allow x, ask x on command:git/push           |      | command:git/status       | allow
          allow x, ask x on command:git/push           |      | *                        | ask
          allow x, deny x on command:rm                |      | command:rm/-r/a          | block
          """)
  void decides(String rules, Path folder, String resource, String expected) {
    CallFacts facts =
        CallFacts.of(Call.of("tool", Map.of()), new BoundFields(Map.of(), folder), NOW);
    Decision decision =
        policy(rules.split(", ")).decide("a", List.of(Need.of("x", resource(resource))), facts);
    assertThat(decision.reason() == null ? decision.verdict().code() : "block").isEqualTo(expected);
  }
}
