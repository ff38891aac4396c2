package dev.capstile.internal.mapping;

import dev.capstile.call.Call;
import dev.capstile.internal.call.ContractJson;
import dev.capstile.internal.rules.condition.Condition;

/** Tests the conditions of a mapping, which see the call as it came. */
final class MappingConditions {
  private MappingConditions() {}

  /** False only if the condition is, and so true if it cannot be evaluated. */
  static boolean mayHold(Condition condition, Call call) {

    return !Boolean.FALSE.equals(condition.test(call.args(), ContractJson.fields(call)));
  }
}
