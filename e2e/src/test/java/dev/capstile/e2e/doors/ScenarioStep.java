package dev.capstile.e2e.doors;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.e2e.support.RecordingService.Response;
import java.util.List;

/** One thing that happens in a scenario. */
sealed interface ScenarioStep {
  /**
   * The agent makes a call.
   *
   * @param tool how the tool responds; null if the call must not reach it
   * @param meanwhile happens after the tool has got the call, and before it responds
   * @param task the call is made in a new run of this; null for none
   */
  record Send(
      Call call, Response tool, ExpectedOutcome expected, List<ScenarioStep> meanwhile, String task)
      implements ScenarioStep {
    Send meanwhile(ScenarioStep... steps) {
      return new Send(call, tool, expected, List.of(steps), task);
    }

    /** The run brings its own id. */
    Send inRunOf(String name) {
      return new Send(call.with(Field.RUN_ID, null), tool, expected, meanwhile, name);
    }
  }

  /**
   * A person runs a command about the scenario's first call, naming it by this id of its answer.
   */
  record Decide(String command, String id, String flag) implements ScenarioStep {}

  /** A call that reaches the tool exactly once. */
  static Send reaches(Call call, Response tool, ExpectedOutcome expected) {
    return new Send(call, tool, expected, List.of(), null);
  }

  /** A call that the gate answers without the tool. */
  static Send stops(Call call, ExpectedOutcome expected) {
    return new Send(call, null, expected, List.of(), null);
  }

  static Decide resolve(String flag) {
    return new Decide("resolve", "callId", flag);
  }

  static Decide answer(String command) {
    return new Decide(command, "approvalId", "--why=as agreed");
  }
}
