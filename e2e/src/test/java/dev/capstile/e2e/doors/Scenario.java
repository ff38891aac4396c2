package dev.capstile.e2e.doors;

import java.util.List;
import java.util.Set;

/**
 * A row of the table. Its idempotency keys are its own.
 *
 * @param unfit the doors through which its calls cannot be said
 */
record Scenario(String name, List<ScenarioStep> steps, Set<String> unfit) {
  static Scenario scenario(String name, ScenarioStep... steps) {
    return new Scenario(name, List.of(steps), Set.of());
  }

  Scenario except(String... doors) {
    return new Scenario(name, steps, Set.of(doors));
  }
}
