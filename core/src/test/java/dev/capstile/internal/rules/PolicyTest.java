package dev.capstile.internal.rules;

import static dev.capstile.internal.rules.RuleFixtures.NOW;
import static dev.capstile.internal.rules.RuleFixtures.agent;
import static dev.capstile.internal.rules.RuleFixtures.answer;
import static dev.capstile.internal.rules.RuleFixtures.facts;
import static dev.capstile.internal.rules.RuleFixtures.policy;
import static dev.capstile.internal.rules.RuleFixtures.resource;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.call.Field;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
  private static final Need NEED = Need.of("x.y", resource("r:a"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          r:a | allow | allow x.* on r:*
          r:a | no_capability | allow x.y.*, allow x, deny x.y on r:b
          r:a | out_of_scope | allow x.y on r:b, allow x.y on s:a
          r:a | out_of_scope | allow *; except r:a
          r:a | ask | ask x.y
          r:a | ask | allow x.y, ask * on r:a
          r:a | denied_by_rule | allow x.y, ask x.y, deny * on r:**
          r:a | allow | allow x.y; until 1, deny x.y; until 0, deny x.y; in prod
          r:a | expired | allow x.y; until 0, allow x.y; in prod, allow x.y on r:b
          r:a | wrong_environment | allow x.y; in prod, allow x.y; when args.n > 5
          r:a | condition_failed | allow x.y; when args.n > 5, allow x.y on r:b
          r:a | condition_failed | allow x.y; when args.absent > 5
          r:a | denied_by_rule | allow x.y, deny x.y; when args.absent > 5
          r:a | ask | allow x.y, ask x.y; when args.absent > 5
          r:a | condition_failed | ask x.y; when args.absent > 5
          r:a | allow | allow x.y; when call.actorId == 'u*' && !call.dryRun
          r:a | condition_failed | allow x.y; when call.workspaceId == 'claimed'
          r:u* | allow | allow x.y on r:{call.actorId}
          r:u1 | out_of_scope | allow x.y on r:{call.actorId}
          r:p-u*-1 | allow | allow x.y on r:p-{call.actorId}-*
          r:u* | out_of_scope | allow x.y; except r:{call.actorId}
          r:claimed | out_of_scope | allow x.y on r:{call.workspaceId}
          r:a | out_of_scope | allow x.y; except r:{call.workspaceId}
          r:a | denied_by_rule | allow x.y, deny x.y on r:{call.workspaceId}
          r:claimed | denied_by_rule | allow x.y, deny x.y; except r:{call.workspaceId}
          r:a | ask | allow x.y, ask x.y on r:{call.workspaceId}
          r:a | out_of_scope | ask x.y on r:{call.workspaceId}
          * | allow | allow x.y
          * | out_of_scope | allow x.y on r:**, allow x.y; except r:a, ask x.y on r:a
          * | denied_by_rule | allow x.y, deny x.* on r:a
          * | ask | allow x.y, ask x.y on r:a
          """)
  void decides(String resource, String expected, String rules) {
    Need need = Need.of("x.y", resource(resource));
    assertThat(answer(policy(rules.split(", ", -1)), need, Map.of(Field.ACTOR_ID, "u*")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GUARDED | out_of_scope | allow x.y on r:**, allow x.y on r:.g*/*, ask x.y
          GUARDED | allow | allow x.y on r:**/.git/**
          GUARDED | ask | allow x.y on r:.git/**, ask x.y
          GUARDED | denied_by_rule | allow x.y on r:.git/**, deny x.y
          UNLESS_DENIED | allow | deny z, deny x.y; until 0
          UNLESS_DENIED | ask | deny x.y on r:elsewhere, ask x.y
          UNLESS_DENIED | denied_by_rule | deny x.y on r:**/config
          OWN_FILE | denied_by_rule | allow x.y on r:.git/config
          """)
  void eachKindOfNeedHasItsOwnBar(Need.Kind kind, String expected, String rules) {
    var need = new Need("x.y", resource("r:.git/config"), kind, ".git");
    assertThat(answer(policy(rules.split(", ", -1)), need, Map.of())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "r:.claude/worktrees/w/**, out_of_scope",
    "r:.claude/**, out_of_scope",
    "r:.claude/**/settings.json, out_of_scope",
    "r:.claude/worktrees/w/.cl*/*, out_of_scope",
    "r:.claude/worktrees/w/.claude/*, allow",
    "r:**/.claude/**, allow"
  })
  void guardedNameIsUnlockedOnlyWhereTheScopeSpellsIt(String scope, String expected) {
    var file = resource("r:.claude/worktrees/w/.claude/settings.json");
    var need = new Need("x.y", file, Need.Kind.GUARDED, ".claude/settings.json");
    assertThat(answer(policy("allow x.y on " + scope), need, Map.of())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "allow x.y; in dev, wrong_environment",
    "deny x.y; in dev, denied_by_rule",
    "ask x.y; in dev, ask"
  })
  void unnamedEnvironmentFailsClosed(String rule, String expected) {
    assertThat(answer(policy(null, Path.of("/"), rule), NEED, Map.of())).isEqualTo(expected);
  }

  @Test
  void blockNamesTheMostTellingNeedInAnyOrder() {
    Policy policy = policy("allow x.y on r:a", "deny x.y on r:b/**");
    List<Need> needs =
        Stream.of("r:a", "r:c", "r:b/1", "r:b").map(r -> Need.of("x.y", resource(r))).toList();

    for (List<Need> order : List.of(needs, needs.reversed())) {
      Decision decision = policy.decide("a", order, facts(Map.of()));
      assertThat(decision.message()).isEqualTo("a lacks x.y on r:b: a rule denies it");
      assertThat(decision.rulings()).extracting(NeedDecision::need).isEqualTo(order);
    }
    assertThat(policy.decide("b", List.of(NEED), facts(Map.of())).message())
        .isEqualTo("b lacks x.y on r:a");
  }

  @Test
  void factsKeepEachConditionsTruth() {
    CallFacts facts = facts(Map.of());
    policy("allow x.y; when args.n == 5", "ask x.y; when args.absent", "deny z; when true")
        .decide("a", List.of(NEED), facts);

    assertThat(facts.conditions())
        .hasSize(2)
        .containsEntry("args.n == 5", true)
        .containsEntry("args.absent", null);
  }

  @Test
  void unknownRoleIsAnError() {
    var agents = List.of(agent("a", List.of("raeder"), List.of()));
    var spec = new PolicySpec(null, Path.of("/"), List.of(), Map.of("reader", List.of()), agents);

    assertThatThrownBy(() -> Policy.compile(spec))
        .hasMessage("capstile.yaml:3: 'a' has the unknown role 'raeder'; the roles are reader");
  }

  @Test
  void hashChangesWithEveryPartOfARule() {
    assertThat(
            Stream.of(
                    "allow x",
                    "ask x",
                    "allow y",
                    "allow x on r:a",
                    "allow x; except r:a",
                    "allow x; until 1",
                    "allow x; in dev",
                    "allow x; when true")
                .map(rule -> policy(rule).hash()))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          true | true | allow x.*, deny x.y on r:a; when args.n > 1
          true | false | ask x.y on r:a
          true | false | allow x.y, deny x.y on r:a
          false | false | allow x.y on r:a/*, deny x.* on r:**
          false | false | allow x.y; until 0, allow x.y; in prod, allow x.z
          """)
  void couldUseIsFalseWhenNoCallCanPass(boolean scoped, boolean unscoped, String rules) {
    Policy policy = policy(rules.split(", ", -1));
    assertThat(policy.couldUse("a", "x.y", true, NOW)).isEqualTo(scoped);
    assertThat(policy.couldUse("a", "x.y", false, NOW)).isEqualTo(unscoped);
  }

  @Test
  void anyDenyOfItsNameBlocksWhatCouldTouchAnything() {
    var need = new Need("x.y", null, Need.Kind.UNLESS_DENIED, null);
    assertThat(answer(policy("deny x.y on r:elsewhere"), need, Map.of()))
        .isEqualTo("denied_by_rule");
  }

  @Test
  void namesWithOneHashCodeAreNotMixedUp() {
    var rules =
        List.of(
            RuleSpec.of(Verdict.ALLOW, "Aa on x:1", Origin.CODE),
            RuleSpec.of(Verdict.ALLOW, "BB on x:2", Origin.CODE));
    var agent = new AgentSpec("a", List.of(), rules, false, Origin.CODE);
    Policy policy =
        Policy.compile(new PolicySpec(null, Path.of("/"), List.of(), Map.of(), List.of(agent)));
    List<Need> needs = List.of(Need.of("BB", new Resource("x", List.of("1"))));

    assertThat(
            policy
                .decide(
                    "a", needs, CallFacts.withoutCall(Map.of(), BoundFields.NONE, Instant.EPOCH))
                .verdict())
        .isEqualTo(Verdict.DENY);
  }
}
