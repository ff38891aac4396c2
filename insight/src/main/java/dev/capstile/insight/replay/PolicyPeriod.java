package dev.capstile.insight.replay;

import dev.capstile.call.Reason;
import dev.capstile.insight.past.PastCall;
import dev.capstile.insight.past.PastNeed;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.NeedDecision;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.scope.Scope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Today's policy and the candidate, each with the grants that were live during some time. */
final class PolicyPeriod {
  /** More segments than any rule spells out. */
  private static final int LONG = 64;

  private final Policy today;
  private final Policy candidate;
  private final Map<String, List<HeldRule>> heldToday = new HashMap<>();
  private final Map<String, List<HeldRule>> heldByCandidate = new HashMap<>();

  PolicyPeriod(Policy today, Policy candidate) {
    this.today = today;
    this.candidate = candidate;
  }

  /** Whether the candidate is the very policy that decided the call. */
  boolean candidateDecided(PastCall call) {
    return candidate.hash().equals(call.audited().call().policyHash());
  }

  /** What the candidate's rules say about a need, leaving tasks aside. */
  VerdictRange judge(PastCall call, PastNeed need) {
    Set<String> unclear = unclear(candidate, heldByCandidate, call, need);
    if (unclear.isEmpty()) {
      return VerdictRange.of(call.decisions(candidate, need.example(1)));
    }
    // If these same rules decided the call, their verdict on the whole resource is on record.
    boolean asThen =
        today.hash().equals(call.audited().call().policyHash())
            && unclear.equals(unclear(today, heldToday, call, need))
            && agree(call, need.example(1))
            && agree(call, need.example(LONG));
    return asThen
        ? VerdictRange.exactly(need.verdict(), need.reason())
        : VerdictRange.any(UndecidedReason.RESOURCE);
  }

  /** The rules that match some, but not all, of the resources that the need could have been. */
  private static Set<String> unclear(
      Policy policy, Map<String, List<HeldRule>> held, PastCall call, PastNeed need) {
    if (need.extent() == PastNeed.Extent.EXACT) {
      return Set.of();
    }
    Predicate<Scope> partly = scope -> need.mayLieIn(scope) && !need.liesIn(scope);
    return held.computeIfAbsent(call.audited().agentId(), id -> HeldRule.of(policy, id)).stream()
        .filter(rule -> rule.covers(need.need().name()) && need.mayLieIn(rule.scope()))
        .filter(rule -> partly.test(rule.scope()) || rule.except().stream().anyMatch(partly))
        .map(HeldRule::spelling)
        .collect(Collectors.toSet());
  }

  private boolean agree(PastCall call, Need example) {
    Set<String> then = answers(call.decisions(today, example));
    return then.size() == 1 && then.equals(answers(call.decisions(candidate, example)));
  }

  /** An allow can make up for a missing rule but not for a deny, so the two answers differ. */
  private static Set<String> answers(List<NeedDecision> decisions) {
    return decisions.stream()
        .map(
            decision ->
                decision.reason() == Reason.DENIED_BY_RULE
                    ? decision.reason().code()
                    : decision.verdict().code())
        .collect(Collectors.toSet());
  }
}
