package dev.capstile.internal.mapping;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.condition.Condition;

/**
 * Arguments that no rule can admit, as the tool would read them otherwise than its needs do.
 *
 * @param because what the caller is told
 */
public record RefusedArguments(Condition when, String because) {

  void check(Call call) throws Refusal {
    if (MappingConditions.mayHold(when, call)) {
      throw new Refusal(Reason.INVALID_ARGUMENTS, because);
    }
  }
}
