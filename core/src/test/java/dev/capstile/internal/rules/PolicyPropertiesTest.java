package dev.capstile.internal.rules;

import static dev.capstile.internal.rules.RuleFixtures.NOW;
import static dev.capstile.internal.rules.RuleFixtures.ORIGIN;
import static dev.capstile.internal.rules.RuleFixtures.agent;
import static dev.capstile.internal.rules.RuleFixtures.facts;
import static dev.capstile.internal.rules.RuleFixtures.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The alphabet is tiny, and resources are made from scopes, so most cases hit or nearly hit. */
class PolicyPropertiesTest {
  private static final String SEED = "20270101";
  private static final List<String> NAMES = List.of("x", "x.y", "x.y.z", "xy.z");

  @Provide
  Arbitrary<String> scopes() {
    Arbitrary<String> path =
        Arbitraries.of(
                "a", "b", "A", "ab", "*", "**", "**", "a*", "*b", "A*b", "*a*", "ab*ba", "a*a*a",
                "[a-b]", "a[a-b]*")
            .list()
            .ofMinSize(1)
            .ofMaxSize(4)
            .map(segments -> String.join("/", segments));
    return Combinators.combine(Arbitraries.integers().between(0, 11), path)
        .as((kind, text) -> kind == 11 ? "*" : (kind == 10 ? "s:" : "r:") + text);
  }

  @Provide
  Arbitrary<List<RuleSpec>> rules() {
    return Combinators.combine(
            Arbitraries.of("allow", "ask", "deny"),
            Arbitraries.of("x", "x.y", "x.*", "x.y.*", "*"),
            scopes(),
            scopes().map(scope -> "; except " + scope).injectNull(0.8),
            Arbitraries.of("; until 0", "; until 1", "; in dev", "; in prod").injectNull(0.7),
            Arbitraries.of("; when true", "; when false", "; when args.absent").injectNull(0.7))
        .as(
            (verdict, name, scope, except, life, when) ->
                rule(
                    Stream.of(verdict, " ", name, " on ", scope, except, life, when)
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining())))
        .list()
        .ofMinSize(1)
        .ofMaxSize(12);
  }

  @Property(seed = SEED)
  void matcherAgreesWithTheModel(@ForAll("scopes") String scope, @ForAll Random random) {
    for (int i = 0; i < 10; i++) {
      Resource resource = near(scope, random);
      assertThat(parse(scope).matches(resource))
          .as("%s", resource)
          .isEqualTo(ReferencePolicy.matches(scope, resource));
    }
  }

  @Property(seed = SEED, tries = 3000)
  void coversNeverAdmitsAResourceOutside(
      @ForAll("scopes") String wide, @ForAll("scopes") String narrow, @ForAll Random random) {
    boolean covers = parse(wide).covers(parse(narrow));
    for (int i = 0; covers && i < 30; i++) {
      Resource resource = near(narrow, random);
      assertThat(
              ReferencePolicy.matches(wide, resource) || !ReferencePolicy.matches(narrow, resource))
          .as("%s", resource)
          .isTrue();
    }
  }

  @Property(seed = SEED)
  void scopeCoversItsNarrowings(@ForAll("scopes") String any, @ForAll Random random) {
    // Of a segment with a class, covers proves only the plainest cases.
    String scope = any.replace("[a-b]", "b");
    String narrow =
        Pattern.compile("(?<=[:/])\\*\\*|(?<!^)\\*")
            .matcher(scope)
            .replaceAll(
                star ->
                    star.group().equals("**")
                        ? pick(random, "**", "*", "a/**", "**/b/**", "a/b")
                        : pick(random, "*", "a", "a*", "*b*"));
    assertThat(parse(scope).covers(parse(narrow))).as(narrow).isTrue();
  }

  @Property(seed = SEED, tries = 500)
  void indexedDecisionAgreesWithTheModel(
      @ForAll("rules") List<RuleSpec> rules, @ForAll Random random) {
    Policy policy = spread(rules, random);
    for (Need need : needs(rules, random)) {
      Verdict verdict = policy.decide("a", List.of(need), facts(Map.of())).verdict();
      assertThat(verdict).as("%s", need).isEqualTo(ReferencePolicy.decide(rules, need));
      assertThat(
              verdict == Verdict.DENY
                  || policy.couldUse("a", need.name(), need.resource() != null, NOW))
          .isTrue();
    }
  }

  @Property(seed = SEED, tries = 100)
  void noRuleMeansNoAccess(@ForAll("rules") List<RuleSpec> rules, @ForAll Random random) {
    Decision decision = spread(rules, random).decide("idle", needs(rules, random), facts(Map.of()));
    assertThat(decision.rulings()).extracting(NeedDecision::verdict).containsOnly(Verdict.DENY);
  }

  @Property(seed = SEED, tries = 300)
  void orderIsIrrelevant(@ForAll("rules") List<RuleSpec> rules, @ForAll Random random) {
    List<RuleSpec> shuffled = new ArrayList<>(rules);
    Collections.shuffle(shuffled, random);
    List<Need> needs = needs(rules, random);

    assertThat(own(shuffled).decide("a", needs, facts(Map.of())))
        .usingRecursiveComparison()
        .isEqualTo(own(rules).decide("a", needs, facts(Map.of())));
    assertThat(own(shuffled).hash()).isEqualTo(own(rules).hash());
  }

  private static Policy own(List<RuleSpec> rules) {
    return compile(List.of(), List.of(), rules);
  }

  /** Gives agent {@code a} each rule directly, by a role or, for a deny, at the top level. */
  private static Policy spread(List<RuleSpec> rules, Random random) {
    List<List<RuleSpec>> places = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    rules.forEach(
        rule -> places.get(random.nextInt(rule.verdict() == Verdict.DENY ? 3 : 2)).add(rule));
    return compile(places.get(2), places.get(1), places.get(0));
  }

  private static Policy compile(List<RuleSpec> deny, List<RuleSpec> role, List<RuleSpec> own) {
    var agents = List.of(agent("a", List.of("role"), own), agent("idle", List.of(), List.of()));
    return Policy.compile(new PolicySpec("dev", Path.of("/"), deny, Map.of("role", role), agents));
  }

  private static List<Need> needs(List<RuleSpec> rules, Random random) {
    List<Need> needs = new ArrayList<>();
    for (String name : NAMES) {
      needs.add(Need.of(name, null));
      rules.forEach(
          rule ->
              needs.add(
                  Need.of(name, near(CapabilityText.parse(rule.cap(), ORIGIN).scope(), random))));
    }
    return needs;
  }

  /** A resource in the scope, or one that is a segment, a letter or a letter's case away. */
  private static Resource near(String scope, Random random) {
    String[] parts = (scope.equals("*") ? "r:**" : scope).split(":", 2);
    List<String> segments = new ArrayList<>();
    for (String segment : parts[1].split("/", -1)) {
      if (segment.equals("**")) {
        random.ints(random.nextInt(3)).forEach(step -> segments.add(pick(random, "a", "b", "c")));
      } else {
        segments.add(
            Pattern.compile("\\*")
                .matcher(segment.replace("[a-b]", pick(random, "a", "b", "c", "[a-b]")))
                .replaceAll(star -> pick(random, "", "a", "b", "c", "*")));
      }
    }
    if (!segments.isEmpty()) {
      int at = random.nextInt(segments.size());
      switch (random.nextInt(10)) {
        case 0 -> segments.remove(at);
        case 1 -> segments.add(at, "a");
        case 2 -> segments.set(at, segments.get(at).replaceFirst("b", ""));
        case 3 -> segments.set(at, segments.get(at) + "a");
        case 4, 5 -> segments.set(at, segments.get(at).toUpperCase(Locale.ROOT));
        default -> {}
      }
    }
    return new Resource(parts[0], segments, random.nextBoolean() ? 0 : random.nextLong());
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static Scope parse(String scope) {
    return new ScopeParser(new ResolvedPrefixes(Path.of("/")), TaskParameters.NONE)
        .parse(scope, false, ORIGIN)
        .getFirst()
        .widest();
  }
}
