package dev.capstile.internal.rules.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.BoundFields;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.source.Origin;
import dev.capstile.policy.Preflight.Status;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random policies and chains, each held against every resource of a small world. */
final class DelegationPropertiesTest {
  private static final Instant NOW = Instant.EPOCH;
  private static final CallFacts FACTS = CallFacts.withoutCall(Map.of(), BoundFields.NONE, NOW);
  private static final List<Need> WORLD =
      Stream.of("a.r", "a.w")
          .flatMap(
              name ->
                  Stream.of("x", "y", "xy", "x/x", "x/y", "y/x", "xy/y", "y/xy", "x/y/x", "y/y/y")
                      .map(path -> Need.of(name, new Resource("d", List.of(path.split("/"))))))
          .toList();

  private final Random random = new Random(4);

  /** The chains skip the check at a run's start, so the promise does not rest on that. */
  @Test
  void noChainAllowsWhatItsRootWouldNot() {
    int allowed = 0;
    for (int round = 0; round < 500; round++) {
      Policy policy = policy();
      ActiveRun run = null;
      for (int depth = 0; depth < 4; depth++) {
        ActiveRun parent = run;
        run = new ActiveRun("r" + depth, terms(3, random.nextBoolean()), Instant.MAX, parent);
        for (Need need : WORLD) {
          Verdict verdict = verdict(policy, run, need);
          assertThat(verdict).isGreaterThanOrEqualTo(verdict(policy, parent, need));
          allowed += verdict == Verdict.ALLOW ? 1 : 0;
        }
      }
    }
    assertThat(allowed).isGreaterThan(500);
  }

  @Test
  void whatPreflightCallsHeldIsAllowedThroughout() {
    Policy everything = policy(List.of(RuleSpec.of(Verdict.ALLOW, "*", Origin.CODE)));
    int checked = 0;
    for (int round = 0; round < 5000; round++) {
      Policy policy = policy();
      ActiveRun parent =
          random.nextBoolean() ? null : new ActiveRun("p", terms(3, false), Instant.MAX, null);
      RunSpec terms = terms(1, false);
      var preflights =
          new PreflightChecker(policy, OwnFiles.of(List.of()), "a", BoundFields.NONE, parent, NOW);
      if (preflights.of(terms).lines().getFirst().status() != Status.HELD) {
        continue;
      }
      var bare = RunSpec.ofCaps(List.of(terms.caps().getFirst().cap()));
      var scope = new ActiveRun("s", bare, Instant.MAX, null);
      var run = new ActiveRun("r", terms, Instant.MAX, parent);
      for (Need need : WORLD) {
        if (verdict(everything, scope, need) == Verdict.ALLOW) {
          assertThat(verdict(policy, run, need))
              .as("%s, round %d", need, round)
              .isEqualTo(Verdict.ALLOW);
          checked++;
        }
      }
    }
    assertThat(checked).isGreaterThan(500);
  }

  private static Verdict verdict(Policy policy, ActiveRun run, Need need) {
    Decision agents = policy.decide("a", List.of(need), FACTS);
    return (run == null ? agents : run.narrow(policy, agents, FACTS)).verdict();
  }

  private Policy policy() {
    return policy(
        Stream.generate(
                () ->
                    rule(
                        pick(
                            Verdict.ALLOW,
                            Verdict.ALLOW,
                            Verdict.ALLOW,
                            Verdict.ASK,
                            Verdict.DENY)))
            .limit(4)
            .toList());
  }

  private static Policy policy(List<RuleSpec> rules) {
    var agent = new AgentSpec("a", List.of(), rules, false, Origin.CODE);
    return Policy.compile(new PolicySpec(null, Path.of("/"), List.of(), Map.of(), List.of(agent)));
  }

  private RunSpec terms(int caps, boolean otherwiseAsk) {
    return new RunSpec(
        null,
        Map.of(),
        Stream.generate(() -> rule(Verdict.ALLOW)).limit(caps).toList(),
        otherwiseAsk,
        Map.of());
  }

  private RuleSpec rule(Verdict verdict) {
    String cap = pick("a.r", "a.w", "a.*", "*") + " on " + (random.nextInt(6) == 0 ? "*" : scope());
    List<String> except = random.nextInt(4) == 0 ? List.of(scope()) : List.of();
    Instant expiry = random.nextInt(10) == 0 ? NOW : null;
    return new RuleSpec(verdict, cap, except, expiry, List.of(), null, List.of(), Origin.CODE);
  }

  private String scope() {
    return Stream.generate(() -> pick("x", "y", "*", "x*", "*y", "**", "**"))
        .limit(1 + random.nextInt(3))
        .collect(Collectors.joining("/", "d:", ""));
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }
}
