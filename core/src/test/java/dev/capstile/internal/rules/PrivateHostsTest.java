package dev.capstile.internal.rules;

import static dev.capstile.internal.rules.RuleFixtures.answer;
import static dev.capstile.internal.rules.RuleFixtures.facts;
import static dev.capstile.internal.rules.RuleFixtures.policy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.scope.url.UrlParser;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A connection to a loopback or private address takes a rule that names its host. */
class PrivateHostsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          localhost | out_of_scope | allow net.connect on url:**
          10.1.2.3 | out_of_scope | allow *
          [fd00::1] | out_of_scope | ask net.connect
          192.0.2.1 | allow | allow net.connect on url:**
          example.test | allow | allow net.connect on url:**
          localhost | allow | allow net.connect on url:http://localhost:8080/**
          10.1.2.3 | allow | allow net.connect on url:http://{localhost,10.1.2.3}:8080/**
          localhost | ask | allow net.connect on url:http://localhost:8080/**, ask net.connect
          localhost | ask | ask net.connect on url:http://localhost:8080/**, allow net.connect
          localhost | denied_by_rule | allow net.connect on url:http://localhost:8080/**, deny net.*
          """)
  void onlyARuleThatNamesAPrivateHostOpensIt(String host, String expected, String rules) {
    assertThat(answer(policy(rules.split(", ", -1)), need("net.connect", host), Map.of()))
        .isEqualTo(expected);
  }

  @Test
  void otherCapabilitiesAreNotHeldToThis() {
    assertThat(answer(policy("allow *"), need("web.open", "localhost"), Map.of()))
        .isEqualTo("allow");
  }

  @Test
  void aRunNeedNotNameTheHostAgain() {
    Policy policy = policy("allow net.connect on url:http://localhost:8080/**");
    var run = new ActiveRun("r", RunSpec.ofCaps(List.of("net.connect")), Instant.MAX, null);
    CallFacts facts = facts(Map.of());

    Decision agents = policy.decide("a", List.of(need("net.connect", "localhost")), facts);

    assertThat(run.narrow(policy, agents, facts).verdict()).isEqualTo(Verdict.ALLOW);
  }

  private static Need need(String name, String host) {
    return Need.of(name, UrlParser.locate("http://" + host + ":8080/").resource());
  }
}
