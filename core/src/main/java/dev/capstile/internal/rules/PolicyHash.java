package dev.capstile.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.json.JsonHash;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The hash by which the audit names a policy. */
final class PolicyHash {
  private PolicyHash() {}

  /** Covers scopes as they are written, so a policy keeps its hash when its folder moves. */
  static String of(
      PolicySpec spec, RuleSet deny, Map<String, RuleSet> roles, Map<String, RuleSet> agentRules) {
    Map<String, Object> spelledRoles = new HashMap<>();
    roles.forEach((name, rules) -> spelledRoles.put(name, rules.spelling()));
    Map<String, Object> spelledAgents = new HashMap<>();
    for (AgentSpec agent : spec.agents()) {
      spelledAgents.put(
          agent.id(),
          Map.of(
              "roles", agent.roles().stream().sorted().distinct().toList(),
              "rules", requireNonNull(agentRules.get(agent.id())).spelling(),
              "strict", agent.strictContract()));
      if (agent.hasSessions()) {
        spelledAgents.put(
            agent.id(),
            List.of(
                "after untrusted", agent.afterUntrusted().code(), spelledAgents.get(agent.id())));
      }
      if (agent.otherwiseAsk()) {
        spelledAgents.put(agent.id(), List.of("otherwise ask", spelledAgents.get(agent.id())));
      }
    }
    spec.observedAgents()
        .forEach(id -> spelledAgents.put(id, List.of("observe", spelledAgents.get(id))));
    return JsonHash.SHA_256.of(
        Map.of(
            "environment",
            Stream.ofNullable(spec.environment()).toList(),
            "deny",
            deny.spelling(),
            "roles",
            spelledRoles,
            "tasks",
            TaskSpec.spellings(spec),
            "agents",
            spelledAgents));
  }

  /** The hash of a declared policy together with each agent's grants. */
  static String withGrants(String declared, Map<String, RuleSet> granted) {
    Map<String, Object> spelled = new HashMap<>();
    granted.forEach((agentId, rules) -> spelled.put(agentId, rules.spelling()));
    return JsonHash.SHA_256.of(Map.of("declared", declared, "grants", spelled));
  }
}
