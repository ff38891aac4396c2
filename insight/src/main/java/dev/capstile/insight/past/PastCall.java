package dev.capstile.insight.past;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.rules.BoundFields;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.NeedDecision;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.rules.condition.Condition;
import dev.capstile.internal.store.AuditedCall;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A recorded call that the rules decided, with what they knew of it. */
public final class PastCall {
  private final AuditedCall audited;
  private final Map<String, Object> detail;
  private final List<PastNeed> needs;
  private final BoundFields bound;

  private PastCall(AuditedCall audited) {
    this.audited = audited;
    this.detail = audited.call().detail();
    this.needs =
        Stream.concat(list("needs").stream(), list("moreNeeds").stream())
            .map(note -> PastNeed.read((Map<?, ?>) note))
            .toList();
    Map<Field, String> fields = new HashMap<>(audited.call().fields());
    fields.keySet().removeIf(field -> !list("bound").contains(field.jsonName()));
    this.bound =
        new BoundFields(
            fields,
            detail.get(BoundFields.CWD) instanceof String cwd ? Path.of(cwd) : null,
            detail.get(BoundFields.GROUPS) instanceof List<?> groups
                ? groups.stream().map(String::valueOf).toList()
                : null);
  }

  /** Empty if the call never reached the rules, or is the preview of another call. */
  public static Optional<PastCall> of(AuditedCall audited) {
    Map<String, Object> detail = audited.call().detail();
    return detail.containsKey("needs") && !detail.containsKey("previewFor")
        ? Optional.of(new PastCall(audited))
        : Optional.empty();
  }

  public AuditedCall audited() {
    return audited;
  }

  public List<PastNeed> needs() {
    return needs;
  }

  /** Whether the call had needs of which nothing was kept. */
  public boolean lostNeeds() {
    return detail.containsKey("needsLost");
  }

  /** What the rules, and then the call's task, said. */
  public Verdict verdict() {
    return needs.stream().map(PastNeed::verdict).max(Comparator.naturalOrder()).orElseThrow();
  }

  /** What its session made of it; empty if the agent had no {@code after_untrusted}. */
  public Map<String, @Nullable Object> session() {
    return Json.asObject(detail.get(AuditedCall.AFTER_UNTRUSTED));
  }

  /** Whether the call was held to a run. */
  public boolean inRun() {
    return detail.containsKey("runs");
  }

  /** The tasks of its run and of those above. */
  public Stream<String> tasks() {
    return list("runs").stream()
        .flatMap(run -> Stream.ofNullable((String) ((Map<?, ?>) run).get("task")));
  }

  /**
   * Every decision that a policy might have given on a need at the time of this call. There are
   * several if a condition's result is unknown, and none if too many are.
   */
  public List<NeedDecision> decisions(Policy policy, Need need) {
    return new PossibleDecisions(this, policy, need).all();
  }

  /** Whether rules with {@code after_untrusted: allow} surely give all its needs. */
  public boolean isExempt(Policy policy) {
    CallFacts facts = facts((source, _) -> (Boolean) truths().get(Condition.id(source)));
    return policy.exempts(
        audited.agentId(), needs.stream().map(need -> need.example(1)).toList(), facts);
  }

  CallFacts facts(CallFacts.ConditionEvaluator evaluator) {
    Call call = Call.of(audited.tool(), keptArgs()).withDryRun(audited.call().dryRun());
    return CallFacts.recalled(call, bound, audited.time(), evaluator);
  }

  /** The arguments that were kept, and that conditions saw as they were sent. */
  Map<String, @Nullable Object> keptArgs() {
    Map<String, @Nullable Object> args = new HashMap<>();
    if (detail.get("args") instanceof Map<?, ?> kept) {
      kept.forEach((name, value) -> args.put((String) name, value));
      list("rewrittenArgs").forEach(args::remove);
    }
    return args;
  }

  /** The results of the conditions that were tested then, by {@link Condition#id}. */
  Map<?, ?> truths() {
    return detail.get("conditions") instanceof Map<?, ?> truths ? truths : Map.of();
  }

  private List<?> list(String name) {
    return detail.get(name) instanceof List<?> list ? list : List.of();
  }
}
