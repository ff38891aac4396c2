package dev.capstile.internal.rules;

import dev.capstile.call.Reason;
import org.jspecify.annotations.Nullable;

/**
 * What the policy says about one need.
 *
 * @param reason why the need is not met; null unless the verdict is deny
 * @param rule the rule that decided, or that came nearest; null if there is none
 * @param observed why the need would not be met but for observe mode; null if that played no part
 */
public record NeedDecision(
    Need need,
    Verdict verdict,
    @Nullable Reason reason,
    @Nullable RuleSpec rule,
    @Nullable Reason observed) {}
