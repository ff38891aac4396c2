package dev.capstile.internal.rules.run;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.RunCapabilities;
import dev.capstile.internal.rules.TaskSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.FieldText;
import dev.capstile.internal.text.NameList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a run is held to. It is fixed at the start, so a later edit of the task widens no run.
 *
 * @param task null if the caps were given directly; then they have no parameters
 * @param caps as they were declared, before the parameters are filled in
 * @param resolved where the caps' {@code file:} scopes led at the start; empty before it
 */
public record RunSpec(
    @Nullable String task,
    Map<String, String> params,
    List<RuleSpec> caps,
    boolean otherwiseAsk,
    Map<String, List<String>> resolved) {
  private static final Origin GIVEN = new Origin("run", 0);

  public RunSpec {
    params = Collections.unmodifiableMap(new TreeMap<>(params));
    caps = List.copyOf(caps);
    resolved = Collections.unmodifiableMap(new TreeMap<>(resolved));
  }

  /**
   * The terms of one of the policy's tasks.
   *
   * @throws IllegalArgumentException if the task or a parameter is unknown, or one is missing
   */
  public static RunSpec ofTask(Policy policy, String name, Map<String, String> params) {
    List<TaskSpec> tasks = policy.spec().tasks();
    for (TaskSpec task : tasks) {
      if (task.name().equals(name)) {
        return ofTask(task, params);
      }
    }
    List<String> known = tasks.stream().map(TaskSpec::name).toList();
    throw new IllegalArgumentException(
        "no task is named '%s'; %s"
            .formatted(
                FieldText.clip(name),
                known.isEmpty()
                    ? "none is declared"
                    : "the tasks are " + NameList.nearest(name, known)));
  }

  /**
   * The terms of a task.
   *
   * @throws IllegalArgumentException if a parameter is unknown or missing
   */
  public static RunSpec ofTask(TaskSpec task, Map<String, String> params) {
    List<String> known = task.parameters();
    String takes = known.isEmpty() ? "it takes none" : "it takes " + NameList.of(known);
    for (String name : new TreeSet<>(params.keySet())) {
      if (!known.contains(name)) {
        throw new IllegalArgumentException(
            "the task %s has no parameter '%s'; %s"
                .formatted(task.name(), FieldText.clip(name), takes));
      }
    }
    List<String> missing = known.stream().filter(name -> !params.containsKey(name)).toList();
    if (!missing.isEmpty()) {
      throw new IllegalArgumentException(
          "the task %s lacks a value for %s; %s"
              .formatted(task.name(), NameList.of(missing), takes));
    }
    return new RunSpec(task.name(), params, task.caps(), task.otherwiseAsk(), Map.of());
  }

  /** These capabilities and nothing else. Their syntax is checked when the terms are used. */
  public static RunSpec ofCaps(List<String> caps) {
    List<RuleSpec> rules =
        caps.stream().map(cap -> RuleSpec.of(Verdict.ALLOW, cap, GIVEN)).toList();
    return new RunSpec(null, Map.of(), rules, false, Map.of());
  }

  /** Reads what {@link #encode} wrote. */
  public static RunSpec decode(String json) {
    return Json.MAPPER.readValue(json, RunSpec.class);
  }

  /** The terms as the ledger keeps them. */
  public String encode() {
    return Json.write(this);
  }

  /**
   * These terms with their files resolved for good. They then mean the same in every process, and a
   * link that is planted later cannot move them.
   *
   * @throws IllegalArgumentException if a cap or a parameter is malformed
   */
  public RunSpec resolve(Policy policy) {
    return new RunSpec(task, params, caps, otherwiseAsk, compile(policy).resolved());
  }

  /** Throws IllegalArgumentException if a cap or a parameter is malformed. */
  RunCapabilities compile(Policy policy) {
    return new RunCapabilities(
        policy.spec(), caps, task == null ? null : params, otherwiseAsk, resolved);
  }
}
