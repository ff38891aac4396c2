package dev.capstile.internal.pipeline;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.rules.BoundFields;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.condition.Condition;
import dev.capstile.internal.store.AuditedCall;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the audit keeps of a decision: enough to decide the call again under another policy. */
final class PolicyDetail {
  private PolicyDetail() {}

  static Map<String, Object> of(ValidatedCall call, Decision decision, CallFacts facts) {
    Map<String, Object> detail = new LinkedHashMap<>();
    NeedAuditDetail.addTo(detail, decision.rulings());
    BoundFields bound = call.received().identity().bindings();
    if (!bound.fields().isEmpty()) {
      List<String> names = new ArrayList<>();
      for (Field field : EnumSet.copyOf(bound.fields().keySet())) {
        names.add(field.jsonName());
      }
      detail.put("bound", names);
    }
    if (bound.folder() != null) {
      detail.put(BoundFields.CWD, bound.folder().toString());
    }
    if (!facts.conditions().isEmpty()) {
      Map<String, @Nullable Boolean> truths = new TreeMap<>();
      facts.conditions().forEach((source, truth) -> truths.put(Condition.id(source), truth));
      detail.put("conditions", truths);
      // Only a condition can read the groups, and a person may be in hundreds.
      if (bound.groups() != null) {
        detail.put(BoundFields.GROUPS, bound.groups());
      }
    }
    // The audit has arguments as they were sent, and a condition sees them as the tool does.
    Map<String, @Nullable Object> sent = call.received().call().args();
    List<String> rewritten = new ArrayList<>(call.tool().mapping().recorded());
    rewritten.removeIf(name -> Objects.equals(sent.get(name), call.resolved().args().get(name)));
    if (!rewritten.isEmpty()) {
      detail.put("rewrittenArgs", rewritten);
    }
    Reason observed = decision.observed();
    if (observed != null) {
      detail.put(AuditedCall.OBSERVED, observed.code());
    }
    return detail;
  }
}
