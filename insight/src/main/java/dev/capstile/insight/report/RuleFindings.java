package dev.capstile.insight.report;

import dev.capstile.internal.grants.Grants;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the rules that expire, that nothing uses, or that give far more than is used. */
final class RuleFindings {
  /** Time enough to renew a rule, for someone who reads a report each week. */
  private static final Duration SOON = Duration.ofDays(14);

  /** Fewer calls than this say little about where the next one will go. */
  private static final int ENOUGH_CALLS = 20;

  private RuleFindings() {}

  static Stream<Finding> in(RuleUses rules, Instant now) {
    return rules
        .all()
        .filter(use -> use.rule().here() && !use.rule().spec().fromBuiltinRole())
        .flatMap(
            use ->
                hasExpired(use.rule(), now)
                    ? Stream.of(expiring(use, now))
                    // A grant is meant to end soon, and need not be used.
                    : Grants.isGrant(use.rule().spec())
                        ? Stream.of(fullAccess(use))
                        : Stream.of(
                            expiring(use, now),
                            wide(use).or(() -> fullAccess(use)),
                            unused(use, rules)))
        .flatMap(Optional::stream);
  }

  static boolean hasExpired(HeldRule rule, Instant now) {
    Instant end = rule.spec().expiresAt();
    return end != null && !now.isBefore(end);
  }

  static boolean isFullAccess(HeldRule rule) {
    return rule.spec().verdict() == Verdict.ALLOW
        && rule.name().equals("*")
        && rule.scope().type() == null;
  }

  /** No number of calls is needed to tell that this is more than a job takes. */
  private static Optional<Finding> fullAccess(RuleUses.Use use) {
    return isFullAccess(use.rule())
        ? finding(
            Finding.Kind.WIDE_RULE,
            use,
            "it gives full access: every capability, on everything",
            "allow only what the job needs; capstile suggest writes such rules from the calls")
        : Optional.empty();
  }

  private static Optional<Finding> expiring(RuleUses.Use use, Instant now) {
    if (!hasExpired(use.rule(), now.plus(SOON))) {
      return Optional.empty();
    }
    RuleSpec rule = use.rule().spec();
    String advice;
    if (rule.verdict() != Verdict.ALLOW) {
      advice = "move its expires_at, unless what it holds back may go through from then on";
    } else if (use.calls() > 0) {
      advice = "move its expires_at if this work goes on, or such calls are blocked";
    } else {
      advice = "no call used it, so remove it once it has expired";
    }
    String detail =
        (hasExpired(use.rule(), now) ? "expired at " : "expires at ") + rule.expiresAt();
    return finding(Finding.Kind.EXPIRING_RULE, use, detail, advice);
  }

  /** An unused deny is no problem, and a limit applies even when another rule decides. */
  private static Optional<Finding> unused(RuleUses.Use use, RuleUses rules) {
    RuleSpec rule = use.rule().spec();
    long calls = rules.callsOfHolders(use);
    if (rule.verdict() == Verdict.DENY
        || use.calls() > 0
        || !rules.hasCalls()
        || (!rule.limits().isEmpty() && rules.nameWasMet(use))) {
      return Optional.empty();
    }
    String detail =
        calls == 0
            ? "no agent that holds it made a call"
            : "it decided none of its agents' calls (%d)".formatted(calls);
    String advice =
        rule.verdict() == Verdict.ASK
            ? "remove it only if no allow covers the same calls, which would then need no approval"
            : "remove it, unless it is new or for work that is rare";
    return finding(Finding.Kind.UNUSED_RULE, use, detail, advice);
  }

  private static Optional<Finding> wide(RuleUses.Use use) {
    if (use.rule().spec().verdict() != Verdict.ALLOW || use.calls() < ENOUGH_CALLS) {
      return Optional.empty();
    }
    return NarrowerRule.of(use.rule(), use.decided())
        .flatMap(
            narrower ->
                finding(
                    Finding.Kind.WIDE_RULE,
                    use,
                    "all that it allowed fits " + narrower,
                    "narrow its cap to " + narrower + ", and keep its other keys"));
  }

  private static Optional<Finding> finding(
      Finding.Kind kind, RuleUses.Use use, String detail, String advice) {
    RuleSpec rule = use.rule().spec();
    String origin = rule.origin().withoutFolder().toString();
    return Optional.of(
        new Finding(
            kind,
            List.copyOf(use.holders()),
            rule.text(),
            use.calls(),
            origin,
            detail,
            advice,
            Map.of()));
  }
}
