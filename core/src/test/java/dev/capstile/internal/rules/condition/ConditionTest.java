package dev.capstile.internal.rules.condition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.Origin;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConditionTest {
  private static final Origin ORIGIN = new Origin("capstile.yaml", 7);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "call.actorID == 'a'",
        "has(call.actor_id)",
        "call['actor'] == 'a'",
        "'actorid' in call",
        "args.to.all(a, a == call.ActorId)"
      })
  void aFieldThatNoCallHasDoesNotLoad(String source) {
    assertThatThrownBy(() -> Condition.parse(source, ORIGIN))
        .hasMessageContaining("capstile.yaml:7")
        .hasMessageContaining("did you mean call.actorId?");
  }

  @Test
  void aLoopVariableMayBeNamedCall() {
    assertThat(
            test("args.calls.all(call, call.n == 'call.x')", "{\"calls\": [{\"n\": \"call.x\"}]}"))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          args.n > 10000; {"n": 10001}; true
          args.n > 10000; {"n": 10000.0}; false
          args.n > 10000; {"n": 10000.01}; true
          args.n <= 9.99; {"n": 9.99}; true
          args.n <= 9.99; {"n": 10}; false
          args.n == 100; {"n": 1e2}; true
          args.n != 1.5; {"n": 1.50}; false
          args.n == 9007199254740992; {"n": 9007199254740993}; false
          args.n in [1, 2.5]; {"n": 2.50}; true
          args.n in [1, 2]; {"n": 3}; false
          args.n == null; {"n": null}; true
          args.n != null; {"n": 5}; true
          args.n == {'a': [1]}; {"n": {"a": [1.0]}}; true
          'n' in args && 'x' in args.n; {"n": ["x"]}; true
          type(args.n) == string; {"n": 1}; false
          !has(args.n) || args.n > 5; {}; true
          args.n > 5; {"n": 6, "other": [1e999999999]}; true
          args.to.all(a, a.lowerAscii().endsWith('@x.org')); {"to": ["A@X.org"]}; true
          args.s.matches('^a+$') && call.toolName == 't'; {"s": "aa"}; true
          """)
  void evaluates(String source, String args, boolean expected) {
    assertThat(test(source, args)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          args.n > 10000; {}
          args.n > 10000; {"n": null}
          args.n > 10000; {"n": "10001"}
          args.n > 10000; {"n": 10000.0000000000000001}
          args.n > 10000; {"n": 18446744073709551616}
          args.n > 0; {"n": 1e-999999999}
          args.n != 10000; {"n": 10000.0000000000000001}
          args.n == 7; {"n": "7"}
          args.n != 7; {"n": "7"}
          args.n in [7, 8]; {"n": "7"}
          7 in args.n; {"n": ["7"]}
          args.n == [7]; {"n": ["7"]}
          args.force == true; {"force": "true"}
          args.force; {"force": "true"}
          call.actorId == 'a'; {}
          """)
  void doubtIsNeitherTrueNorFalse(String source, String args) {
    assertThat(test(source, args)).isNull();
  }

  @Test
  void workIsBounded() {
    String args = Json.write(Map.of("n", Collections.nCopies(1000, 1)));
    assertThat(test("args.n.all(a, a == 1)", args)).isTrue();
    assertThat(test("args.n.all(a, args.n.all(b, args.n.all(c, c == 1)))", args)).isNull();
  }

  @ParameterizedTest
  @CsvSource({"args.n >", "amount > 1", "1 + 1"})
  void mistakeNamesItsOrigin(String source) {
    assertThatThrownBy(() -> Condition.parse(source, ORIGIN))
        .hasMessageStartingWith("capstile.yaml:7: the condition '" + source + "' is not valid: ");
  }

  private static Boolean test(String source, String args) {
    return Condition.parse(source, ORIGIN)
        .test(Json.asObject(Json.parse(args)), Map.of("toolName", "t"));
  }
}
