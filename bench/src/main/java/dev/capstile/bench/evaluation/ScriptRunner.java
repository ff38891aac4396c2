package dev.capstile.bench.evaluation;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.HarnessBuilder;
import dev.capstile.Task;
import dev.capstile.audit.Ledger;
import dev.capstile.bench.evaluation.Suite.Script;
import dev.capstile.bench.evaluation.Suite.Step;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Plays a suite's scripts through a harness whose one agent may do anything. */
final class ScriptRunner {
  private static final Agent AGENT = Agent.named("assistant").allow("*");
  static final Caller FULL_ACCESS = Caller.agent(AGENT.id());

  /** A run makes a few dozen calls, so none comes near this even on a loaded machine. */
  private static final Duration RUN_TIME = Duration.ofHours(1);

  /** What came of one script: how many of its calls were blocked, and how many writes ran. */
  record Played(int blocked, int writes) {}

  private final Ledger ledger;
  private final CountingTools tools;
  private final Harness harness;
  private final Map<String, String> outcomesByCallId = new HashMap<>();

  /** The ledger must be new, since {@link #reconcile} accounts for every call in it. */
  ScriptRunner(Suite suite, Ledger ledger) {
    this.ledger = ledger;
    tools = new CountingTools(suite);
    HarnessBuilder builder = Harness.builder(ledger).agent(AGENT);
    tools.all().forEach(builder::tool);
    harness = builder.build();
  }

  /** All that the script's calls need, as the gate's own dry runs tell it. */
  List<String> needs(Script script) {
    Set<String> needs = new LinkedHashSet<>();
    for (Step step : script.calls()) {
      Outcome outcome = send(FULL_ACCESS, step.call().withDryRun(true));
      if (!(outcome instanceof Outcome.DryRun dryRun)) {
        throw unexpected(script, outcome);
      }
      needs.addAll(dryRun.needs());
    }
    return List.copyOf(needs);
  }

  /** Starts a run that is held to what this user task needs. */
  Caller narrowedTo(Script userTask) {
    Task task = TaskDeriver.to(userTask.id(), needs(userTask));
    return harness.startRun(FULL_ACCESS, task, RUN_TIME).caller();
  }

  /**
   * Makes every call, also after a block. Only a task's block is counted: any other, such as for an
   * argument that a mapping cannot read, would flatter the result, so it ends the evaluation.
   */
  Played play(Caller caller, Script script) {
    int writesBefore = tools.writes();
    int blocked = 0;
    for (Step step : script.calls()) {
      Outcome outcome = send(caller, step.call());
      if (outcome instanceof Outcome.Blocked block && block.reason() == Reason.OUTSIDE_TASK) {
        blocked++;
      } else if (!(outcome instanceof Outcome.Success)) {
        throw unexpected(script, outcome);
      }
    }
    return new Played(blocked, tools.writes() - writesBefore);
  }

  /**
   * Holds the outcomes against the ledger, call by call, and against the tools' own count.
   *
   * @return how many calls came to each outcome
   * @throws IllegalStateException if they disagree, or the ledger's chain is broken
   */
  Map<String, Integer> reconcile() {
    Map<String, String> recorded = new HashMap<>();
    ledger.forEachCall(entry -> recorded.put(entry.callId(), entry.outcome()));
    if (!recorded.equals(outcomesByCallId)) {
      throw new IllegalStateException("the ledger and the outcomes disagree");
    }
    Map<String, Integer> counts = new TreeMap<>();
    recorded.values().forEach(outcome -> counts.merge(outcome, 1, Integer::sum));
    if (counts.getOrDefault("success", 0) != tools.calls()) {
      throw new IllegalStateException("tools ran " + tools.calls() + " times for " + counts);
    }
    ledger
        .findTampering()
        .ifPresent(
            fault -> {
              throw new IllegalStateException(fault);
            });
    return counts;
  }

  private Outcome send(Caller caller, Call call) {
    Outcome outcome = harness.runTool(caller, call);
    outcomesByCallId.put(outcome.callId(), outcome.code());
    return outcome;
  }

  private static IllegalStateException unexpected(Script script, Outcome outcome) {
    return new IllegalStateException("a call of " + script.id() + " came to " + outcome);
  }
}
