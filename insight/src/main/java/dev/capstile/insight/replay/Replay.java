package dev.capstile.insight.replay;

import dev.capstile.insight.past.Evidence;
import dev.capstile.insight.past.PastCall;
import dev.capstile.insight.past.PastNeed;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.Grant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Decides recorded calls again by a candidate's rules, each at its own time and with the grants of
 * that time. Only the verdict is compared, so limits and people's answers play no part. Memory
 * grows with the agents and tools, and not with the calls.
 */
public final class Replay {
  private final PolicyPeriods periods;
  private final TaskBounds tasks;
  private final Policy candidate;
  private final Evidence replayed = new Evidence();
  private final Map<List<@Nullable Object>, DecisionChange> changes = new LinkedHashMap<>();
  private long skipped;

  /** Takes every grant of the ledger, ended ones too. */
  public Replay(Policy today, Policy candidate, List<Grant> grants) {
    this.periods = new PolicyPeriods(today, candidate, grants);
    this.candidate = candidate;
    this.tasks = new TaskBounds(today, candidate);
  }

  /** Replays one more call. */
  public void add(AuditedCall audited) {
    PastCall.of(audited).ifPresentOrElse(this::replay, () -> skipped++);
  }

  /** The calls that were decided again. */
  public Evidence replayed() {
    return replayed;
  }

  /** How many calls never came before the rules. */
  public long skipped() {
    return skipped;
  }

  /** The certain changes and then the undetermined ones, each with the most calls first. */
  public List<DecisionChange> changes() {
    return changes.values().stream()
        .sorted(
            Comparator.comparing((DecisionChange change) -> change.now() == null)
                .thenComparing(DecisionChange::calls, Comparator.reverseOrder()))
        .toList();
  }

  private void replay(PastCall call) {
    AuditedCall audited = call.audited();
    replayed.add(audited.time());
    PolicyPeriod period = periods.at(audited.time());
    Verdict was = Collections.max(List.of(call.verdict(), SessionBounds.then(call)));
    VerdictRange now =
        call.lostNeeds()
            ? VerdictRange.any(UndecidedReason.RESOURCE)
            : VerdictRange.exactly(Verdict.ALLOW, null);
    // If a call would pass more easily, the need to show is the one that held it back.
    PastNeed telling = Collections.max(call.needs(), Comparator.comparing(PastNeed::verdict));
    for (PastNeed need : call.needs()) {
      VerdictRange own = period.judge(call, need).and(tasks.of(call, need));
      if (own.outweighs(now) && (own.most().compareTo(was) > 0 || !own.isCertain())) {
        telling = need;
      }
      now = now.and(own);
    }
    now = now.and(SessionBounds.under(candidate, call));
    boolean certain = now.isCertain();
    if (certain ? now.most() != was : !period.candidateDecided(call)) {
      var change =
          new DecisionChange(
              audited.agentId(),
              audited.tool(),
              was,
              certain ? now.most() : null,
              certain ? now.reason() : null,
              certain ? null : now.undecided(),
              1,
              List.of(telling.cap()),
              audited.callId());
      changes.merge(change.kind(), change, DecisionChange::plus);
    }
  }
}
