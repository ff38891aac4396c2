package dev.capstile.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Reason;
import dev.capstile.internal.rules.condition.Condition;
import dev.capstile.internal.scope.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Weighs the rules that bear on one need. It keeps only the most telling finding, with ties broken
 * by {@link CompiledRule#ORDER}, so neither the order of the rules nor a repeat changes the result.
 */
final class NeedEvaluator implements Consumer<CompiledRule> {
  private final Need need;
  private final CallFacts facts;

  private RuleMatch finding;
  private @Nullable CompiledRule decisive;
  private @Nullable Reason observed;
  private boolean exempt;

  /** An ask that may apply. It lets nothing in, but whatever an allow lets in is asked. */
  private @Nullable CompiledRule doubtfulAsk;

  private final List<LimitedRule> limited = new ArrayList<>();
  private final List<List<String>> approvers = new ArrayList<>();

  NeedEvaluator(Need need, CallFacts facts) {
    this.need = need;
    this.facts = facts;
    this.finding =
        switch (need.kind()) {
          case ORDINARY, GUARDED, WHOLE -> RuleMatch.NOTHING;
          case UNLESS_DENIED, WHOLE_UNLESS_DENIED -> RuleMatch.ALLOWED;
          case OWN_FILE -> RuleMatch.OWN_FILE;
        };
  }

  /** Evaluates the rules of a group whose name covers that of a need with no resource. */
  void evaluateUnscoped(RuleGroup group) {
    evaluateFirstThatApplies(group.denies());
    evaluateFirstThatApplies(group.asks());
    namingApprovers(group).stream().filter(this::mayApply).forEach(this::noteApprovers);
    if (need.kind().needsNoAllow()) {
      return;
    }
    group.onAnything().forEach(this::weigh);
    // The call could touch anything, so no limit's scope is surely out of its way.
    group.limited().stream().filter(this::mayApply).forEach(this::noteLimits);
  }

  /** Evaluates the rules of a group that may match something under the resource of a whole need. */
  void evaluateUnder(RuleGroup group) {
    applyingUnder(group.denies()).findFirst().ifPresent(deny -> note(RuleMatch.DENIED_UNDER, deny));
    applyingUnder(group.asks())
        .findFirst()
        .filter(ask -> precedes(ask, doubtfulAsk))
        .ifPresent(ask -> doubtfulAsk = ask);
    applyingUnder(namingApprovers(group)).forEach(this::noteApprovers);
    if (!need.kind().needsNoAllow()) {
      applyingUnder(group.limited()).forEach(this::noteLimits);
    }
  }

  private Stream<CompiledRule> applyingUnder(List<CompiledRule> rules) {
    Resource resource = requireNonNull(need.resource());
    return rules.stream()
        .filter(rule -> rule.reachesUnder(resource, facts.bound()) && mayApply(rule));
  }

  /** No rule bears on the need, but the agent holds its name on some scope. */
  void heldElsewhere() {
    finding = need.resource() == null ? RuleMatch.UNSCOPED : RuleMatch.ELSEWHERE;
  }

  /** Whether the need fails only because no rule gives it. */
  boolean lacksOnlyARule() {
    return finding.reason() == Reason.NO_CAPABILITY || finding.reason() == Reason.OUT_OF_SCOPE;
  }

  /** Stands in for an allow on everything: asks and limits still apply, and guards still hold. */
  void observe() {
    if (need.isGuarded()) {
      finding = RuleMatch.GUARDED;
      return;
    }
    observed = finding.reason();
    finding = RuleMatch.ALLOWED;
    decisive = null;
  }

  /**
   * Stands in for an ask on whatever no rule matches. A guarded file stays closed, and so does what
   * a rule's condition, expiry or environment keeps out.
   */
  void askIfNoRuleMatches() {
    if (lacksOnlyARule() && !need.isGuarded()) {
      finding = RuleMatch.ASKED;
      decisive = null;
    }
  }

  /** Evaluates a rule that the index found, which may not match. */
  @Override
  public void accept(CompiledRule rule) {
    Resource resource = requireNonNull(need.resource());
    if (need.kind().needsNoAllow() && rule.verdict() == Verdict.ALLOW) {
      return;
    }
    if (!rule.matches(resource, facts.bound())) {
      return;
    }
    if (!rule.excepts(resource, facts.bound())) {
      weigh(rule);
    } else if (rule.verdict() != Verdict.DENY && rule.liveAt(facts.now())) {
      note(RuleMatch.EXCEPTED, rule);
    }
  }

  RuleMatch finding() {
    return finding == RuleMatch.ALLOWED && doubtfulAsk != null ? RuleMatch.ASKED : finding;
  }

  /** The approvers of each ask that applies, or may. */
  List<List<String>> approvers() {
    return approvers;
  }

  NeedDecision ruling() {
    RuleMatch result = finding();
    CompiledRule rule = result == finding ? decisive : doubtfulAsk;
    return new NeedDecision(
        need, result.verdict(), result.reason(), rule == null ? null : rule.spec(), observed);
  }

  /** Whether an allow with {@code after_untrusted: allow} surely applies. */
  boolean isExempt() {
    return exempt;
  }

  /** The rules with limits that apply, or may. */
  List<LimitedRule> limited() {
    return limited;
  }

  /** Where scopes do not matter, one restriction that applies is as good as all of them. */
  private void evaluateFirstThatApplies(List<CompiledRule> restrictions) {
    for (CompiledRule rule : restrictions) {
      if (mayApply(rule)) {
        weigh(rule);
        return;
      }
    }
  }

  private boolean mayApply(CompiledRule rule) {
    return rule.liveAt(facts.now()) && !Boolean.FALSE.equals(truthOf(rule));
  }

  private static List<CompiledRule> namingApprovers(RuleGroup group) {
    return group.asks().stream().filter(ask -> !ask.spec().approvers().isEmpty()).toList();
  }

  private void noteApprovers(CompiledRule rule) {
    if (!rule.spec().approvers().isEmpty()) {
      approvers.add(rule.spec().approvers());
    }
  }

  private void noteLimits(CompiledRule rule) {
    limited.add(new LimitedRule(rule.spec(), need, null));
  }

  private void weigh(CompiledRule rule) {
    RuleMatch obstacle = obstacle(rule);
    boolean mayApply =
        obstacle != RuleMatch.EXPIRED
            && obstacle != RuleMatch.WRONG_ENVIRONMENT
            && obstacle != RuleMatch.CONDITION_FALSE;
    if (mayApply) {
      noteApprovers(rule);
    }
    if (rule.hasLimits() && mayApply) {
      noteLimits(rule);
    }
    if (rule.verdict() == Verdict.DENY) {
      if (mayApply) {
        note(obstacle == null ? RuleMatch.DENIED : RuleMatch.DENIED_IN_DOUBT, rule);
      }
    } else if (obstacle == null) {
      exempt |= rule.spec().exempt();
      note(rule.verdict() == Verdict.ASK ? RuleMatch.ASKED : RuleMatch.ALLOWED, rule);
    } else {
      note(obstacle, rule);
      if (rule.verdict() == Verdict.ASK && mayApply && precedes(rule, doubtfulAsk)) {
        doubtfulAsk = rule;
      }
    }
  }

  /** What keeps a rule from surely applying; null if nothing does. */
  private @Nullable RuleMatch obstacle(CompiledRule rule) {
    if (rule.expiredAt(facts.now())) {
      return RuleMatch.EXPIRED;
    }
    if (!rule.here()) {
      return RuleMatch.WRONG_ENVIRONMENT;
    }
    Boolean truth = truthOf(rule);
    if (truth == null || !truth) {
      return truth == null ? RuleMatch.CONDITION_UNKNOWN : RuleMatch.CONDITION_FALSE;
    }
    Resource resource = need.resource();
    if (resource == null) {
      return rule.isUnlimited() ? null : RuleMatch.UNSCOPED;
    }
    if (!rule.isBoundBy(facts.bound())) {
      return RuleMatch.UNBOUND;
    }
    if (need.kind() == Need.Kind.WHOLE
        && rule.verdict() != Verdict.DENY
        && rule.exceptsUnder(resource, facts.bound())) {
      return RuleMatch.EXCEPTED;
    }
    boolean guarded = need.isGuarded() && rule.verdict() != Verdict.DENY;
    // The name has to be in the rule's own text, and still in its place once fields are filled in.
    return guarded
            && !(need.isUnlockedBy(rule.scope()) && need.isUnlockedBy(rule.scopeFor(facts.bound())))
        ? RuleMatch.GUARDED
        : null;
  }

  private @Nullable Boolean truthOf(CompiledRule rule) {
    Condition when = rule.when();
    return when == null ? Boolean.TRUE : facts.truthOf(when);
  }

  private void note(RuleMatch found, CompiledRule rule) {
    if (found.beats(finding) || (found == finding && precedes(rule, decisive))) {
      finding = found;
      decisive = rule;
    }
  }

  private static boolean precedes(CompiledRule rule, @Nullable CompiledRule other) {
    return other == null || CompiledRule.ORDER.compare(rule, other) < 0;
  }
}
