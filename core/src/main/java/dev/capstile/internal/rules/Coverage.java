package dev.capstile.internal.rules;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How far some rules give what a task requires. It errs only towards doubt: what it finds no fault
 * with is allowed for every resource.
 *
 * @param gap why the requirement is not met; null if it is, at least on some terms
 * @param denied whether a deny leaves nothing of it, so that no further rule can help
 * @param doubts what may still block a part of it, or send a part to a person
 * @param asked whether all of it needs approval
 * @param until when it expires, with the last rule that covers it; {@link Instant#MAX} if never
 */
public record Coverage(
    @Nullable String gap, boolean denied, List<String> doubts, boolean asked, Instant until) {

  /** By the rules that bind an agent. */
  public static Coverage of(TaskRequirement wanted, Policy policy, String agentId, Instant now) {
    return new ScopeEvaluator(wanted, now).with(policy.rulesOf(agentId).rules());
  }

  /** By the caps of a run. */
  public static Coverage of(TaskRequirement wanted, RunCapabilities run, Instant now) {
    return new ScopeEvaluator(wanted, now).with(run.rules());
  }

  /** The doubt that the task's own cap brings, if any. */
  public static Optional<String> ownTerms(TaskRequirement wanted, Instant now) {
    return new ScopeEvaluator(wanted, now).ownTerms();
  }

  /** The agent's live allows and asks that give something which none of these requires. */
  public static List<String> beyond(
      List<TaskRequirement> required, Policy policy, String agentId, Instant now) {
    return policy.rulesOf(agentId).rules().stream()
        .filter(rule -> rule.verdict() != Verdict.DENY && rule.liveAt(now))
        .filter(
            rule ->
                required.stream().noneMatch(it -> it.covers(rule.name(), rule.scopeFor(it.bound))))
        .map(rule -> rule.spec().cap())
        .distinct()
        .toList();
  }
}
