package dev.capstile.insight.report;

import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.Usage;
import dev.capstile.internal.text.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the needs that no rule allows, and that only observe mode let through. */
final class ObservedNeeds {
  private ObservedNeeds() {}

  /** Every other need that is allowed cites its rule or grant. */
  static Stream<Finding> in(List<Usage.Needs> needs, Policy policy, RuleUses rules) {
    return needs.stream()
        .filter(need -> need.verdict().equals(Verdict.ALLOW.code()) && need.rule() == null)
        .filter(need -> policy.observes(need.agentId()) && !rules.isGranted(need))
        .map(ObservedNeeds::finding);
  }

  private static Finding finding(Usage.Needs need) {
    String others = need.least().equals(need.greatest()) ? "" : ", on this and other resources";
    return new Finding(
        Finding.Kind.OBSERVED_CAPABILITY,
        List.of(need.agentId()),
        need.name() + " on " + need.least(),
        need.count(),
        null,
        "no rule allowed it, last at " + AuditTime.format(need.last()) + others,
        "see that the agent should do this, then enforce the rules from: capstile suggest --agent "
            + ShellWords.of(need.agentId()),
        Map.of(Facet.AGENT, need.agentId(), Facet.CAPABILITY, need.name()));
  }
}
