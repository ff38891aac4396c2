package dev.capstile.insight.suggest;

import dev.capstile.insight.past.Evidence;
import dev.capstile.insight.past.PastCall;
import dev.capstile.insight.past.PastNeed;
import dev.capstile.internal.rules.CapabilityText;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.NeedDecision;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.source.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Learns what one agent uses. Each need is put down to the allows that give it today, and each of
 * those is narrowed by itself and keeps its terms. So whatever is learnt, nothing gets wider.
 */
final class UsageLearner {
  /** A longer list is no longer read, so the rule's own scope is the better advice. */
  private static final int MAX_SCOPES = 50;

  private final Policy policy;
  private final String agentId;
  private final ScopeCandidates candidates;
  private final List<HeldRule> permits;
  private final List<HeldRule> allows;
  private final Evidence history = new Evidence();
  private final Map<RuleSpec, Map<String, CapabilityUse>> uses = new HashMap<>();
  private final Map<String, CapabilityUse> observed = new TreeMap<>();

  private final SecretFiles secretFiles;
  private final Map<String, Resource> secretsAllowed = new TreeMap<>();
  private final Set<String> secretsObserved = new TreeSet<>();

  UsageLearner(Policy policy, String agentId, ScopeCandidates candidates, SecretFiles secretFiles) {
    this.secretFiles = secretFiles;
    this.policy = policy;
    this.agentId = agentId;
    this.candidates = candidates;
    this.permits =
        HeldRule.of(policy, agentId).stream()
            .filter(rule -> rule.spec().verdict() != Verdict.DENY)
            .toList();
    this.allows = permits.stream().filter(rule -> rule.spec().verdict() == Verdict.ALLOW).toList();
  }

  /** A blocked call teaches nothing, or trying would be a way to be given more. */
  void learn(PastCall call) {
    if (call.verdict() == Verdict.DENY) {
      return;
    }
    history.add(call.audited().time());
    for (PastNeed need : call.needs()) {
      if (!need.need().kind().needsNoAllow()) {
        usesOf(call, need).forEach(use -> use.add(need, call.audited().argsHash()));
      }
    }
  }

  private Stream<CapabilityUse> usesOf(PastCall call, PastNeed need) {
    String name = need.need().name();
    boolean onlyObserved = need.observed() && isObservedToday(call, need);
    Resource resource = need.need().resource();
    if (resource != null && secretFiles.includes(resource)) {
      String cap =
          name + " on " + candidates.text(SuggestedScope.of(resource, SuggestedScope.Reach.ITSELF));
      if (onlyObserved) {
        if (secretsObserved.size() < MAX_SCOPES) {
          secretsObserved.add(cap);
        }
        return Stream.empty();
      }
      if (secretsAllowed.size() < MAX_SCOPES
          && permits.stream().anyMatch(rule -> mayGive(rule, need))) {
        secretsAllowed.put(cap, resource);
      }
    }
    if (onlyObserved) {
      return Stream.of(
          observed.computeIfAbsent(
              name,
              first ->
                  new CapabilityUse(name, candidates, ScopeBounds.Around.rulesFor(name, permits))));
    }
    List<HeldRule> giving = allows.stream().filter(rule -> mayGive(rule, need)).toList();
    Optional<HeldRule> sure =
        giving.stream()
            .filter(
                rule ->
                    !ScopeBounds.isConditional(rule)
                        && rule.except().isEmpty()
                        && need.liesIn(rule.scope()))
            .findFirst();
    return sure.map(List::of).orElse(giving).stream()
        .map(
            rule ->
                uses.computeIfAbsent(rule.spec(), first -> new TreeMap<>())
                    .computeIfAbsent(
                        name,
                        first ->
                            new CapabilityUse(
                                name, candidates, new ScopeBounds.Within(rule.scope()))));
  }

  /** Once an agent is held to its rules, what it did under observation gives it nothing more. */
  private boolean isObservedToday(PastCall call, PastNeed need) {
    List<NeedDecision> today = call.decisions(policy, need.example(1));
    return !today.isEmpty() && today.stream().allMatch(decision -> decision.observed() != null);
  }

  private static boolean mayGive(HeldRule rule, PastNeed past) {
    Need need = past.need();
    return rule.covers(need.name())
        && past.mayLieIn(rule.scope())
        && (past.extent() != PastNeed.Extent.EXACT || need.isUnlockedBy(rule.scope()));
  }

  /**
   * The advice so far.
   *
   * @param hasVariable whether a rule's capability holds one, and so means something else elsewhere
   */
  AgentAdvice advice(Predicate<RuleSpec> hasVariable) {
    Map<RuleSpec, List<String>> narrowed = new HashMap<>();
    List<String> leftOut = new ArrayList<>();
    for (HeldRule rule : allows) {
      // A limit counts by its rule's scope: split it would multiply, and dropped it would lapse.
      if (!rule.spec().limits().isEmpty()
          || !rule.here()
          || !rule.alone()
          || rule.spec().fromBuiltinRole()) {
        continue;
      }
      Map<String, CapabilityUse> used = uses.getOrDefault(rule.spec(), Map.of());
      if (used.isEmpty() || !(rule.usesFields() || hasVariable.test(rule.spec()))) {
        List<String> caps = new ArrayList<>();
        String scope = CapabilityText.parse(rule.spec().cap(), rule.spec().origin()).scope();
        used.forEach(
            (name, use) -> {
              CapabilityUse.Scopes found = use.scopes();
              boolean asItIs =
                  use.anywhere() || found.whole() || found.scopes().size() > MAX_SCOPES;
              write(
                  name,
                  asItIs ? new CapabilityUse.Scopes(List.of(scope), List.of(), false) : found,
                  caps,
                  leftOut);
            });
        if (caps.size() != 1 || !says(rule, caps.getFirst())) {
          narrowed.put(rule.spec(), caps);
        }
      }
    }
    List<String> added = new ArrayList<>();
    observed.forEach(
        (name, use) -> write(name, observedScopes(name, use, leftOut), added, leftOut));
    return new AgentAdvice(
        agentId,
        history,
        narrowed,
        added,
        leftOut.stream().distinct().toList(),
        List.copyOf(secretsAllowed.keySet()),
        List.copyOf(secretsObserved),
        deniesBeside(added));
  }

  /** A new pattern for files would also open the secrets that lie there, today or later. */
  private List<String> deniesBeside(List<String> added) {
    if (added.stream().noneMatch(cap -> cap.startsWith("fs.") && cap.endsWith("*"))) {
      return List.of();
    }
    List<SuggestedScope> inUse =
        secretsAllowed.values().stream()
            .distinct()
            .map(file -> SuggestedScope.of(file, SuggestedScope.Reach.ITSELF))
            .toList();
    return secretFiles.missingFrom(HeldRule.of(policy, agentId), inUse, candidates);
  }

  private CapabilityUse.Scopes observedScopes(
      String name, CapabilityUse use, List<String> leftOut) {
    if (use.anywhere()) {
      if (ScopeBounds.Around.rulesFor(name, permits).withTerms().isEmpty()) {
        return new CapabilityUse.Scopes(List.of("*"), List.of(), false);
      }
      leftOut.add(name + " on *");
    }
    if (use.overflowed()) {
      leftOut.add(name + " on more resources than can be listed");
    }
    return use.scopes();
  }

  private boolean says(HeldRule rule, String cap) {
    HeldRule other = HeldRule.of(policy.spec(), RuleSpec.of(Verdict.ALLOW, cap, Origin.CODE));
    return other.name().equals(rule.name()) && other.scope().covers(rule.scope());
  }

  private void write(
      String name, CapabilityUse.Scopes found, List<String> caps, List<String> leftOut) {
    found
        .scopes()
        .forEach(scope -> (candidates.canName(name) ? caps : leftOut).add(name + " on " + scope));
    found.leftOut().forEach(scope -> leftOut.add(name + " on " + scope));
  }
}
