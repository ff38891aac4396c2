package dev.capstile.internal.call;

import dev.capstile.internal.rules.BoundFields;
import dev.capstile.internal.rules.CallerRule;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.run.ActiveRun;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The rules that bind one caller at one moment.
 *
 * @param agent its agent's own rules, roles and grants, and the top-level denies
 * @param runs the caps of each run that it is in. A need must be within all of them.
 */
public record CallerRules(List<CallerRule> agent, List<List<CallerRule>> runs) {
  /**
   * The rules of a policy that already has its grants.
   *
   * @param names which of the agent's rules are wanted, by their capability's name as written
   */
  public static CallerRules of(
      Policy policy, Identity caller, Predicate<String> names, Instant now) {
    BoundFields bound = caller.bindings();
    ActiveRun run = caller.run();
    return new CallerRules(
        policy.rulesFor(caller.agentId(), names, bound, now),
        run == null
            ? List.of()
            : run.chain().stream().map(each -> each.capsFor(policy, bound, now)).toList());
  }

  /** The agent's rules, and then each run's. */
  public List<List<CallerRule>> layers() {
    return Stream.concat(Stream.of(agent), runs.stream()).toList();
  }
}
