package dev.capstile;

import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Exchange;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Request;
import dev.capstile.internal.parts.HarnessParts;
import dev.capstile.internal.path.Admission;
import dev.capstile.internal.path.Approvals;
import dev.capstile.internal.path.Attempt;
import dev.capstile.internal.path.Capabilities;
import dev.capstile.internal.path.Cleared;
import dev.capstile.internal.path.Complete;
import dev.capstile.internal.path.Contract;
import dev.capstile.internal.path.Dispatch;
import dev.capstile.internal.path.DryRuns;
import dev.capstile.internal.path.Identities;
import dev.capstile.internal.path.Intents;
import dev.capstile.internal.path.Limits;
import dev.capstile.internal.path.Passage;
import dev.capstile.internal.path.Recorder;
import dev.capstile.internal.path.Replays;
import dev.capstile.internal.path.Setup;
import dev.capstile.internal.path.Steps;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.run.RunTerms;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.policy.Preflight;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The gate between agents and their tools. Every call, through whichever door, takes the same path:
 * identity, contract, capability, dry run, replay, approval, limits, and then the tool. Safe for
 * concurrent use.
 */
public final class Harness {
  private final HarnessParts parts;
  private final Steps steps;
  private final Supplier<Setup> setup;

  Harness(HarnessParts parts) {
    this.parts = parts;
    this.steps = parts.steps();
    this.setup = parts.setup();
  }

  /** Starts a harness that records in {@code ledger}, which stays the caller's to close. */
  public static HarnessBuilder builder(Ledger ledger) {
    return new HarnessBuilder(ledger);
  }

  /**
   * Says whether the caller holds a capability now. Runs and records nothing, and promises nothing
   * about a later call.
   *
   * <p>The resource is literal, as an argument would be: a {@code *} in it is a star. With no
   * arguments to look at, a rule's condition cannot be evaluated, so it never counts in the
   * caller's favour.
   */
  public CapabilityCheck checkCapability(Caller caller, Capability capability) {
    return CapabilityCheck.of(setup.get(), caller.identity(), capability, steps.clock.instant());
  }

  /**
   * Shows what the caller holds beside what a task requires. Starts and records nothing.
   *
   * @throws IllegalArgumentException if the task is unknown, or a parameter is unknown or missing
   * @throws RunRefusedException if a cap or value is malformed, or the caller could make no call
   */
  public Preflight checkCapability(Caller caller, Task task) {
    Setup current = setup.get();
    try {
      return steps.runs.preflight(current, caller.identity(), task.terms(current.policy()));
    } catch (Refusal refusal) {
      throw new RunRefusedException(refusal);
    }
  }

  /**
   * Starts a run, whose caller may do only what both this caller and the task allow. The start is
   * recorded. The run ends after {@code ttl}, or with the run that this caller is in.
   *
   * @throws IllegalArgumentException if the task is unknown, or a parameter is unknown or missing
   * @throws RunRefusedException if the run cannot start; it lists every capability that is missing
   */
  public Run startRun(Caller caller, Task task, Duration ttl) {
    Setup current = setup.get();
    RunTerms terms = task.terms(current.policy());
    try {
      return new Run(steps.runs.start(current, caller.identity(), terms, ttl, (ledger, run) -> {}));
    } catch (Refusal refusal) {
      throw new RunRefusedException(refusal);
    }
  }

  /**
   * Runs a tool on this thread if the caller may, and records the call either way.
   *
   * <p>A write's intent is on disk before the tool runs, and no outcome is returned before it is on
   * disk. A write runs at most once for each idempotency key, across threads, processes and
   * crashes. That holds while the key is kept, which is at least 24 hours. A refusal, a failed tool
   * and a failed ledger are outcomes, not exceptions.
   */
  public Outcome runTool(Caller caller, Call call) {
    var exchange = new Exchange();
    Outcome outcome =
        runTool(
            new Request(Door.JAVA, caller.identity(), call, Map.of(), exchange, parts.asking()));
    exchange.deliver();
    return outcome;
  }

  Outcome runTool(Request request) {
    steps.upkeep.runIfDue();
    var passage = new Passage(request, setup.get(), steps.ledgerHash);
    return steps.observers.tell(passage, runTool(passage));
  }

  /** The one path. A call that has had to wait takes it anew, as anything may have changed. */
  private Outcome runTool(Passage passage) {
    try {
      while (true) {
        AgentSpec agent = Identities.check(passage);
        Complete complete = Contract.check(passage, agent);
        Cleared call = Capabilities.check(complete, steps.clock.instant());
        Limits.noteForDryRun(steps.journal, call);
        if (call.isPlainDryRun()) {
          return steps.recorder.answer(passage, DryRuns.describe(call));
        }
        if (call.isPlainRead()) {
          steps.journal.requireAvailable();
          return steps.recorder.answer(passage, Dispatch.read(call));
        }
        switch (admit(new Attempt(call, steps.clock.instant()))) {
          case Admission.Over over -> {
            return steps.executions.handOver(passage, over);
          }
          case Admission.Admitted admitted -> {
            return steps.executions.run(call, admitted);
          }
          case Admission.Waiting waiting -> steps.waits.await(passage, waiting);
          case Admission.Asked asked -> steps.waits.await(passage, asked);
          case Admission.Previewing previewing -> steps.executions.preview(passage, previewing);
        }
        passage.resume(setup.get());
      }
    } catch (Refusal refusal) {
      return steps.recorder.answer(passage, refusal.toOutcome(passage.callId()));
    } catch (ToolSource.Unreachable down) {
      return steps.recorder.answer(passage, down.toOutcome(passage.callId()));
    } catch (StoreException e) {
      return Recorder.unavailable(passage.callId(), e);
    }
  }

  /** The first commit. The first step that has something to say ends it. */
  private Admission admit(Attempt attempt) {
    Replays replays = steps.replays;
    return steps.executions.admit(
        attempt,
        ledger ->
            replays
                .check(ledger, attempt)
                .or(() -> Limits.checkCountable(ledger, attempt))
                .or(() -> Approvals.check(ledger, attempt))
                .or(() -> Limits.check(ledger, attempt))
                .orElseGet(() -> Intents.record(ledger, attempt)));
  }

  HarnessParts parts() {
    return parts;
  }
}
