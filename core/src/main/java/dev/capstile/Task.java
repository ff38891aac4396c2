package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.TaskSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.rules.run.RunSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one job needs, and so all that a {@link Run} of it may do. Immutable. */
public final class Task {
  private final String name;

  /** Null if the task is the configuration's. */
  private final @Nullable TaskSpec declared;

  private final Map<String, String> params;

  private Task(String name, @Nullable TaskSpec declared, Map<String, String> params) {
    this.name = requireNonNull(name, "name");
    this.declared = declared;
    this.params = params;
  }

  /** A task that is declared here, and requires nothing yet. */
  public static Task named(String name) {
    return new Task(name, new TaskSpec(name, List.of(), false), Map.of());
  }

  /**
   * A task of the configuration's {@code tasks}. It takes parameters; any other change throws
   * {@link IllegalStateException}.
   */
  public static Task configured(String name) {
    return new Task(name, null, Map.of());
  }

  /**
   * This task, also requiring these capabilities. A scope may hold parameters, as in {@code
   * shop.refund on order:{order}}; never build one from what a model said.
   */
  public Task requires(String... capabilities) {
    return Stream.of(capabilities).map(Rule::of).reduce(this, Task::requires, (a, b) -> b);
  }

  /** This task, also requiring a capability on a rule's terms. */
  public Task requires(Rule rule) {
    List<RuleSpec> caps = Lists.concat(declared().caps(), List.of(rule.spec(Verdict.ALLOW)));
    return new Task(name, new TaskSpec(name, caps, declared().otherwiseAsk()), params);
  }

  /** This task, sending any other call that the agent may make to a person. */
  public Task otherwiseAsk() {
    return new Task(name, new TaskSpec(name, declared().caps(), true), params);
  }

  /** This task with a parameter's value, which is literal: a {@code *} in it is a star. */
  public Task with(String parameter, String value) {
    Map<String, String> more = new HashMap<>(params);
    more.put(parameter, value);
    return new Task(name, declared, Map.copyOf(more));
  }

  RunSpec terms(Policy policy) {
    return declared == null
        ? RunSpec.ofTask(policy, name, params)
        : RunSpec.ofTask(declared, params);
  }

  private TaskSpec declared() {
    if (declared == null) {
      throw new IllegalStateException(
          "the task " + name + " is the configuration's; edit it there");
    }
    return declared;
  }
}
