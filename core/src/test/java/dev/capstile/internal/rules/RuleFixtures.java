package dev.capstile.internal.rules;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Short ways to write policies and questions. */
final class RuleFixtures {
  static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
  static final Origin ORIGIN = new Origin("capstile.yaml", 3);

  private RuleFixtures() {}

  /** Reads {@code allow CAP; except SCOPE; until SECONDS_FROM_NOW; in ENVIRONMENT; when CEL}. */
  static RuleSpec rule(String text) {
    Map<String, String> parts = new HashMap<>();
    for (String part : text.split("; ", -1)) {
      parts.put(part.substring(0, part.indexOf(' ')), part.substring(part.indexOf(' ') + 1));
    }
    String verdict = text.substring(0, text.indexOf(' '));
    return new RuleSpec(
        Verdict.valueOf(verdict.toUpperCase(Locale.ROOT)),
        parts.get(verdict),
        Stream.ofNullable(parts.get("except")).toList(),
        parts.containsKey("until") ? NOW.plusSeconds(Long.parseLong(parts.get("until"))) : null,
        Stream.ofNullable(parts.get("in")).toList(),
        parts.get("when"),
        List.of(),
        ORIGIN);
  }

  static AgentSpec agent(String id, List<String> roles, List<RuleSpec> rules) {
    return new AgentSpec(id, roles, rules, false, ORIGIN);
  }

  /** A policy whose one agent, {@code a}, has these rules. */
  static Policy policy(String environment, Path base, String... rules) {
    var agent = agent("a", List.of(), Stream.of(rules).map(RuleFixtures::rule).toList());
    return Policy.compile(new PolicySpec(environment, base, List.of(), Map.of(), List.of(agent)));
  }

  static Policy policy(String... rules) {
    return policy("dev", Path.of("/"), rules);
  }

  static Resource resource(String text) {
    String[] parts = text.split(":", 2);
    return text.equals("*") ? null : new Resource(parts[0], List.of(parts[1].split("/", -1)));
  }

  static CallFacts facts(Map<Field, String> bound) {
    Call call = Call.of("tool", Map.of("n", 5)).with(Field.WORKSPACE_ID, "claimed");
    return CallFacts.of(call, new BoundFields(bound, null), NOW);
  }

  /** The reason's code for a block, and the verdict's for anything else. */
  static String answer(Policy policy, Need need, Map<Field, String> bound) {
    Decision decision = policy.decide("a", List.of(need), facts(bound));
    return decision.reason() == null ? decision.verdict().code() : decision.reason().code();
  }
}
