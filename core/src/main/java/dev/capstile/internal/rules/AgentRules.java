package dev.capstile.internal.rules;

import dev.capstile.internal.rules.condition.TypedArgument;
import dev.capstile.internal.scope.Resource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every rule that binds one agent: its own, its roles', its grants and the top-level denies. */
record AgentRules(List<RuleSet> sets) {

  /** These rules and the granted ones. */
  AgentRules with(RuleSet granted) {
    return new AgentRules(Stream.concat(sets.stream(), Stream.of(granted)).toList());
  }

  List<CompiledRule> rules() {
    return sets.stream().flatMap(set -> set.rules().stream()).toList();
  }

  NeedEvaluator evaluate(Need need, CallFacts facts) {
    var evaluator = new NeedEvaluator(need, facts);
    List<RuleGroup> groups = groups(need.name());
    Resource resource = need.resource();
    if (resource == null) {
      groups.forEach(evaluator::evaluateUnscoped);
    } else {
      if (need.kind() == Need.Kind.WHOLE || need.kind() == Need.Kind.WHOLE_UNLESS_DENIED) {
        groups.forEach(evaluator::evaluateUnder);
      }
      groups.forEach(group -> group.index().search(resource, evaluator));
    }
    if (evaluator.finding() == RuleMatch.NOTHING
        && groups.stream().anyMatch(group -> facts.now().isBefore(group.heldUntil()))) {
      evaluator.heldElsewhere();
    }
    return evaluator;
  }

  /**
   * Evaluates an agent in observe mode. What an allow's {@code except} leaves out stays blocked, as
   * somebody meant that.
   */
  NeedEvaluator observe(Need need, CallFacts facts) {
    NeedEvaluator evaluator = evaluate(need, facts);
    if (evaluator.lacksOnlyARule()
        && groups(need.name()).stream()
            .flatMap(group -> group.allows().stream())
            .noneMatch(rule -> rule.liveAt(facts.now()) && rule.mayExcept(need, facts.bound()))) {
      evaluator.observe();
    }
    return evaluator;
  }

  boolean couldUse(String name, boolean scoped, Instant now) {
    var need = new NeedShape(name, null, scoped);
    return couldAllow(need, now) || couldAsk(need, now);
  }

  /** Whether a need of this shape might pass with nobody asked. */
  boolean couldAllow(NeedShape need, Instant now) {
    List<CompiledRule> asks = live(need.name(), RuleGroup::asks, now).toList();
    return usable(need, RuleGroup::allows, now)
        .anyMatch(
            allow ->
                asks.stream()
                    .noneMatch(ask -> need.scoped() ? ask.shadows(allow) : ask.when() == null));
  }

  /** Whether a need of this shape might be put to a person. */
  boolean couldAsk(NeedShape need, Instant now) {
    // With no resource, an ask on any scope applies to whatever an allow lets in.
    return usable(need, RuleGroup::asks, now).findAny().isPresent()
        || (!need.scoped()
            && live(need.name(), RuleGroup::asks, now).findAny().isPresent()
            && usable(need, RuleGroup::allows, now).findAny().isPresent());
  }

  /** Whether an allow matches every need of this name. */
  boolean allowsAll(String name, Instant now) {
    return live(name, RuleGroup::allows, now).anyMatch(CompiledRule::isUnlimited);
  }

  /** Whether a deny blocks every need of this name that has no resource. */
  boolean deniesAny(String name, Instant now) {
    return live(name, RuleGroup::denies, now).anyMatch(deny -> deny.when() == null);
  }

  /** The types that the live rules on a capability expect of a call's arguments. */
  Stream<TypedArgument> argumentTypes(String name, Instant now) {
    return Stream.of(
            live(name, RuleGroup::denies, now),
            live(name, RuleGroup::asks, now),
            live(name, RuleGroup::allows, now))
        .flatMap(rules -> rules.flatMap(CompiledRule::argumentTypes));
  }

  /** Those of some allows or asks that might let in a need of this shape. */
  private Stream<CompiledRule> usable(
      NeedShape need, Function<RuleGroup, List<CompiledRule>> permits, Instant now) {
    Stream<CompiledRule> live = live(need.name(), permits, now);
    if (need.scoped()) {
      return live.filter(
          rule -> need.fits(rule.scope()) && hiding(need.name(), rule, now).findAny().isEmpty());
    }
    return deniesAny(need.name(), now) ? Stream.empty() : live.filter(CompiledRule::isUnlimited);
  }

  private Stream<CompiledRule> live(
      String name, Function<RuleGroup, List<CompiledRule>> kind, Instant now) {
    return groups(name).stream().map(kind).flatMap(List::stream).filter(rule -> rule.liveAt(now));
  }

  /** The live denies that leave nothing of a rule under this name or pattern. */
  Stream<CompiledRule> hiding(String name, CompiledRule rule, Instant now) {
    List<CompiledRule> candidates = new ArrayList<>();
    groups(name).forEach(group -> group.index().search(rule.scope().example(), candidates::add));
    return candidates.stream().filter(deny -> deny.liveAt(now) && deny.hides(rule));
  }

  /** The groups whose name or pattern covers this one. */
  private List<RuleGroup> groups(String name) {
    Set<String> patterns = CapabilityNames.covering(name);
    List<RuleGroup> groups = new ArrayList<>();
    for (RuleSet set : sets) {
      for (String pattern : patterns) {
        RuleGroup group = set.named(pattern);
        if (group != null) {
          groups.add(group);
        }
      }
    }
    return groups;
  }
}
