package dev.capstile.internal.store;

import dev.capstile.audit.AuditEntry;
import dev.capstile.call.Field;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call as the audit has it.
 *
 * @param position of its first entry
 * @param ending the latest; null while the call has only an intent
 */
public record AuditedCall(
    EntryPosition position, Instant time, CallRecord call, @Nullable RecordedOutcome ending)
    implements AuditEntry, AuditRow {

  /** Stands for the outcome of a call that has none yet. */
  public static final String RUNNING = "running";

  /** The outcome of a call that someone else may carry out, until its result is reported. */
  public static final String ALLOWED = "allowed";

  /** The outcome of such a call if no result was reported. */
  public static final String UNREPORTED = "unreported";

  /** Every outcome that a call may show, from the least worrying to the most. */
  public static final List<String> OUTCOMES =
      List.of(
          "success",
          "replayed",
          "dry_run",
          ALLOWED,
          UNREPORTED,
          RUNNING,
          "pending",
          "error",
          "blocked",
          "unknown");

  /** The member of an ending's detail that names the call which this one repeats. */
  public static final String FIRST_CALL_ID = "firstCallId";

  /** The member of an ending's detail that names the call which sent this write again. */
  public static final String RESENT_AS = "resentAs";

  /** The member of a call's detail, and of a need, that holds the reason which was let through. */
  public static final String OBSERVED = "observed";

  /** The member of a call's detail that says what its session made of it. */
  public static final String AFTER_UNTRUSTED = "afterUntrusted";

  /** Why the call would have been blocked but for observe mode; null if that played no part. */
  public @Nullable String observed() {
    return call.detail().get(OBSERVED) instanceof String reason ? reason : null;
  }

  /** The call that this one repeats, or else this one. */
  public String firstCallId() {
    return ending != null && ending.detail().get(FIRST_CALL_ID) instanceof String first
        ? first
        : callId();
  }

  /**
   * The request for approval that the call waited for, or was answered by; null if there is none.
   */
  public @Nullable String approvalId() {
    Object id = ending == null ? null : ending.detail().get("approvalId");
    return (String) (id == null ? call.detail().get("approvalId") : id);
  }

  /** The call that sent this write again; null if none did. */
  public @Nullable String resentAs() {
    return ending != null && ending.detail().get(RESENT_AS) instanceof String later ? later : null;
  }

  /**
   * Whether a person has yet to resolve it. A retry that was told {@code unknown} never ran, and a
   * write that was sent again is settled with its last sending.
   */
  public boolean awaitsResolution() {
    return outcome().equals("unknown") && firstCallId().equals(callId()) && resentAs() == null;
  }

  @Override
  public long seq() {
    return position.seq();
  }

  @Override
  public String callId() {
    return call.callId();
  }

  @Override
  public String agentId() {
    return call.agentId();
  }

  @Override
  public String tool() {
    return call.tool();
  }

  @Override
  public String argsHash() {
    return call.argsHash();
  }

  @Override
  public String outcome() {
    return ending == null ? RUNNING : ending.outcome();
  }

  @Override
  public @Nullable String reason() {
    return ending == null ? null : ending.reason();
  }

  /** What the call needed, and what the policy said about each. */
  public List<AuditedNeed> needs() {
    Object notes =
        ending != null && ending.detail().containsKey("needs")
            ? ending.detail().get("needs")
            : call.detail().get("needs");
    List<AuditedNeed> needs = new ArrayList<>();
    for (Object each : notes instanceof List<?> list ? list : List.of()) {
      if (each instanceof Map<?, ?> note) {
        needs.add(AuditedNeed.read(note));
      }
    }
    return needs;
  }

  @Override
  public String toJson() {
    Map<String, Object> detail = new LinkedHashMap<>(call.detail());
    if (ending != null) {
      detail.putAll(ending.detail());
    }
    Map<String, @Nullable Object> json = AuditLine.start(position, time);
    json.put("callId", callId());
    json.put("agentId", agentId());
    json.put("tool", tool());
    json.put("effect", call.effect());
    json.put("argsHash", argsHash());
    json.put("outcome", outcome());
    json.put("reason", reason());
    json.put("needs", detail.getOrDefault("needs", List.of()));
    json.put("policyHash", call.policyHash());
    json.put("door", call.door());
    json.put(
        "durationMs",
        ending == null || ending.duration() == null
            ? null
            : BigDecimal.valueOf(ending.duration().toNanos() / 1000, 3));
    for (Field field : Field.values()) {
      json.put(field.jsonName(), call.fields().get(field));
    }
    json.put("dryRun", call.dryRun());
    return AuditLine.finish(json, detail);
  }
}
