package dev.capstile.internal.reload;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.YamlLine;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.source.Origin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds what an edit takes away that may have kept a call from running. Taking away a whole agent,
 * task or plain allow only forbids more, so it does not count.
 */
final class LostRestrictions {
  /** Compared rule by rule, or not read by a running gate. */
  private static final Set<String> NOT_SETTINGS =
      Set.of("deny", "roles", "agents", "tasks", "tests");

  private LostRestrictions() {}

  /** One thing that {@code after} lacks, in words for the log; empty if there is none. */
  static Optional<String> lost(ReloadableConfig before, ReloadableConfig after) {
    PolicySpec earlier = before.policy().spec();
    PolicySpec later = after.policy().spec();
    Map<String, List<RuleSpec>> rulesBefore = rulesByHolder(earlier);
    Map<String, List<RuleSpec>> rulesAfter = rulesByHolder(later);
    Set<String> families =
        rulesAfter.values().stream()
            .flatMap(List::stream)
            .filter(rule -> rule.verdict() != Verdict.DENY)
            .map(LostRestrictions::family)
            .collect(toSet());
    return rulesAfter.entrySet().stream()
        .flatMap(
            holder ->
                lostRules(
                        rulesBefore.getOrDefault(holder.getKey(), List.of()),
                        holder.getValue(),
                        families)
                    .map(rule -> "'" + rule.text() + "' for " + holder.getKey()))
        .findFirst()
        .or(() -> lostByAnAgent(earlier, later, families))
        .or(() -> changedSetting(before.file(), after.file()))
        .or(
            () ->
                after.file().agentsApprovedInClient().stream()
                    .filter(agent -> !before.file().agentsApprovedInClient().contains(agent))
                    .map(agent -> "'approve_in_client' for agent " + agent)
                    .findFirst());
  }

  private static Stream<RuleSpec> lostRules(
      List<RuleSpec> before, List<RuleSpec> after, Set<String> families) {
    Set<RuleSpec> earlier = withoutOrigins(before);
    Set<RuleSpec> later = withoutOrigins(after);
    Set<String> newCaps =
        later.stream().filter(rule -> !earlier.contains(rule)).map(RuleSpec::cap).collect(toSet());
    return before.stream()
        .filter(rule -> !later.contains(withoutOrigin(rule)))
        .filter(
            rule ->
                rule.verdict() != Verdict.ALLOW
                    // An allow with no end lacks its except, when or limit, or has a shorter scope.
                    || hasPrefixOf(rule.cap(), newCaps)
                    // A limit also binds the calls that another rule allows.
                    || (!rule.limits().isEmpty() && mayOverlap(family(rule), families)));
  }

  private static boolean hasPrefixOf(String text, Set<String> candidates) {
    for (int end = 1; end <= text.length(); end++) {
      if (candidates.contains(text.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  /** The start of a rule's name: {@code fs} for {@code fs.read}, and nothing for {@code *}. */
  private static String family(RuleSpec rule) {
    return rule.cap().strip().split("[.* ]", 2)[0];
  }

  private static boolean mayOverlap(String family, Set<String> families) {
    return family.isEmpty()
        ? !families.isEmpty()
        : families.contains(family) || families.contains("");
  }

  private static Map<String, List<RuleSpec>> rulesByHolder(PolicySpec policy) {
    Map<String, List<RuleSpec>> rules = new LinkedHashMap<>();
    rules.put("every agent", policy.deny());
    policy.roles().forEach((name, held) -> rules.put("role " + name, held));
    policy.agents().forEach(agent -> rules.put("agent " + agent.id(), agent.rules()));
    policy.tasks().forEach(task -> rules.put("task " + task.name(), task.caps()));
    return rules;
  }

  /** A strict contract, or a role that restricts or whose name was cut to that of another. */
  private static Optional<String> lostByAnAgent(
      PolicySpec before, PolicySpec after, Set<String> families) {
    Set<String> restricting =
        before.roles().entrySet().stream()
            .filter(role -> lostRules(role.getValue(), List.of(), families).findAny().isPresent())
            .map(Map.Entry::getKey)
            .collect(toSet());
    Map<String, AgentSpec> earlier =
        before.agents().stream().collect(toMap(AgentSpec::id, agent -> agent));
    for (AgentSpec agent : after.agents()) {
      AgentSpec was = earlier.getOrDefault(agent.id(), agent);
      if (was.strictContract() && !agent.strictContract()) {
        return Optional.of("'contract' for agent " + agent.id());
      }
      Set<String> roles = Set.copyOf(agent.roles());
      for (String role : was.roles()) {
        if (!roles.contains(role) && (restricting.contains(role) || hasPrefixOf(role, roles))) {
          return Optional.of("role " + role + " for agent " + agent.id());
        }
      }
    }
    return Optional.empty();
  }

  /** Any other section may restrict: a tool's needs, the scopes of a login, a key for hashes. */
  private static Optional<String> changedSetting(
      ConfigurationFile before, ConfigurationFile after) {
    Map<String, String> earlier = settings(before);
    Map<String, String> later = settings(after);
    return Stream.concat(earlier.keySet().stream(), later.keySet().stream())
        .filter(key -> !Objects.equals(earlier.get(key), later.get(key)))
        .map(key -> "'" + key + "'")
        .findFirst();
  }

  private static Map<String, String> settings(ConfigurationFile file) {
    return file.root().entries().entrySet().stream()
        .filter(section -> !NOT_SETTINGS.contains(section.getKey()))
        .filter(section -> !section.getKey().startsWith("x-"))
        .collect(toMap(Map.Entry::getKey, section -> YamlLine.of(section.getValue())));
  }

  private static Set<RuleSpec> withoutOrigins(List<RuleSpec> rules) {
    return rules.stream().map(LostRestrictions::withoutOrigin).collect(toSet());
  }

  private static RuleSpec withoutOrigin(RuleSpec rule) {
    return new RuleSpec(
        rule.verdict(),
        rule.cap(),
        rule.except(),
        rule.expiresAt(),
        rule.environments(),
        rule.when(),
        rule.limits(),
        Origin.CODE);
  }
}
