package dev.capstile.internal.rules;

import dev.capstile.call.Call;
import dev.capstile.internal.rules.condition.Condition;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that rules may know about one call, beside its needs. For one thread at a time. */
public final class CallFacts {
  /** Says what a condition comes to. */
  public interface ConditionEvaluator {
    /**
     * The truth, or null if the condition cannot be evaluated.
     *
     * @param test evaluates the condition on the call at hand
     */
    @Nullable Boolean truthOf(String source, Supplier<@Nullable Boolean> test);
  }

  private final @Nullable Call call;
  private final ConditionEvaluator evaluator;
  private final BoundFields bound;
  private final Instant now;

  private final Map<String, @Nullable Boolean> truths = new HashMap<>();

  private final List<List<String>> argumentPaths = new ArrayList<>();

  private CallFacts(
      @Nullable Call call, BoundFields bound, Instant now, ConditionEvaluator evaluator) {
    this.evaluator = evaluator;
    this.call = call;
    this.bound = bound;
    this.now = now;
  }

  /**
   * The facts of a call at one moment.
   *
   * @param bound what a credential, flag, run or turn has set; rules see no other field
   */
  public static CallFacts of(Call call, BoundFields bound, Instant now) {
    return new CallFacts(call, bound, now, (source, test) -> test.get());
  }

  /** The facts of a past call, which has only those arguments that the audit kept. */
  public static CallFacts recalled(
      Call call, BoundFields bound, Instant then, ConditionEvaluator evaluator) {
    return new CallFacts(call, bound, then, evaluator);
  }

  /**
   * The facts where no call's arguments are at hand.
   *
   * @param conditions the truths that are known, by source; no other condition can be evaluated
   */
  public static CallFacts withoutCall(
      Map<String, @Nullable Boolean> conditions, BoundFields bound, Instant now) {
    var facts = new CallFacts(null, bound, now, (source, test) -> null);
    facts.truths.putAll(conditions);
    return facts;
  }

  /** The truth of each condition tested so far, by its source; null if it cannot be evaluated. */
  public Map<String, @Nullable Boolean> conditions() {
    return Collections.unmodifiableMap(truths);
  }

  /** The arguments that the conditions tested so far name. */
  public List<List<String>> argumentPaths() {
    return Collections.unmodifiableList(argumentPaths);
  }

  /** The moment of the decision. */
  public Instant now() {
    return now;
  }

  BoundFields bound() {
    return bound;
  }

  /** Evaluates a condition at most once, however many rules and needs ask. */
  @Nullable Boolean truthOf(Condition condition) {
    if (call != null && !truths.containsKey(condition.source())) {
      Call known = call;
      argumentPaths.addAll(condition.argumentPaths());
      truths.put(
          condition.source(),
          evaluator.truthOf(
              condition.source(), () -> condition.test(known.args(), callVariable(known))));
    }
    return truths.get(condition.source());
  }

  private Map<String, Object> callVariable(Call call) {
    Map<String, Object> variable = new HashMap<>();
    bound.fields().forEach((field, value) -> variable.put(field.jsonName(), value));
    if (bound.folder() != null) {
      variable.put(BoundFields.CWD, bound.folder().toString());
    }
    if (bound.groups() != null) {
      variable.put(BoundFields.GROUPS, bound.groups());
    }
    variable.put("toolName", call.toolName());
    variable.put("dryRun", call.dryRun());
    return variable;
  }
}
