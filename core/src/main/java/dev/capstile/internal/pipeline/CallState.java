package dev.capstile.internal.pipeline;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.call.Credential;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.rules.NeedDecision;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.text.FieldText;
import dev.capstile.internal.tool.GatedTool;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the steps have found out about a call so far. The audit shows this much, wherever the call
 * ends.
 *
 * @param tool null until it is found
 * @param effect null until it is known
 * @param rulings what the policy said of each need; empty until it has been asked
 * @param policyDetail the same, as members of the audit entry
 */
record CallState(
    ReceivedCall received,
    @Nullable GatedTool tool,
    @Nullable Effect effect,
    List<NeedDecision> rulings,
    Map<String, Object> policyDetail) {

  /** A call of which nothing more is known. */
  static CallState of(ReceivedCall received) {
    return of(received, null, null);
  }

  /** A call that the policy has not been asked about. */
  static CallState of(ReceivedCall received, @Nullable GatedTool tool, @Nullable Effect effect) {
    return new CallState(received, tool, effect, List.of(), Map.of());
  }

  CallRecord toRecord() {
    Call call = received.call();
    var fields = new EnumMap<Field, String>(Field.class);
    call.fields().forEach((field, value) -> fields.put(field, FieldText.clip(value)));
    return new CallRecord(
        received.id(),
        received.request().door().code(),
        FieldText.clip(received.identity().agentId()),
        FieldText.clip(call.toolName()),
        effect == null ? null : effect.code(),
        received.argsHash(),
        fields,
        call.dryRun(),
        received.config().policy().hash(),
        detail());
  }

  private Map<String, Object> detail() {
    Map<String, Object> detail = new LinkedHashMap<>();
    Credential credential = received.identity().credential();
    if (credential != null) {
      detail.put("tokenId", credential.id());
    }
    ActiveRun run = received.identity().run();
    if (run != null) {
      Optional.ofNullable(run.terms().task()).ifPresent(task -> detail.put("task", task));
      detail.put("runs", run.chainJson());
    }
    if (tool != null && effect != null && !tool.mapping().recorded().isEmpty()) {
      Map<String, @Nullable Object> kept = new LinkedHashMap<>(received.call().args());
      kept.keySet().retainAll(tool.mapping().recorded());
      detail.put("args", kept);
    }
    detail.putAll(policyDetail);
    if (received.previewFor() != null) {
      detail.put("previewFor", received.previewFor());
    }
    return detail;
  }
}
