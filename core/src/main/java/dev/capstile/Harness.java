package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.internal.adapter.FrameworkTools;
import dev.capstile.internal.adapter.HarnessBase;
import dev.capstile.internal.adapter.JavaDoor;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.pipeline.RunStarter;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.OperatorRole;
import dev.capstile.internal.text.GroupNames;
import dev.capstile.policy.Preflight;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The gate between agents and their tools. Every call, through whichever door, takes the same path:
 * identity, contract, capability, session, dry run, replay, approval, limits, and then the tool.
 * Safe for concurrent use.
 */
public final class Harness extends HarnessBase {
  private final JavaDoor door;
  private final Supplier<ConfigSnapshot> config;
  private final Clock clock;
  private final RunStarter runs;

  Harness(FrameworkTools frameworkTools, Supplier<ConfigSnapshot> config, Clock clock) {
    super(frameworkTools);
    this.door = frameworkTools.door();
    this.config = config;
    this.clock = clock;
    this.runs = new RunStarter(door.store(), clock);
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
    return CapabilityCheck.of(config.get(), caller.identity(), capability, clock.instant());
  }

  /**
   * Shows what the caller holds beside what a task requires. Starts and records nothing.
   *
   * @throws IllegalArgumentException if the task is unknown, or a parameter is unknown or missing
   * @throws RunRefusedException if a cap or value is malformed, or the caller could make no call
   */
  public Preflight checkCapability(Caller caller, Task task) {
    ConfigSnapshot current = config.get();
    try {
      return runs.preflight(current, caller.identity(), task.terms(current.policy()));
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
    ConfigSnapshot current = config.get();
    RunSpec terms = task.terms(current.policy());
    try {
      Identity starter = caller.identity();
      // What a sub-agent reads reaches its parent, and a conversation outlasts its runs.
      boolean shares = starter.run() != null || starter.bound().containsKey(Field.SESSION_ID);
      return new Run(
          runs.start(current, starter, terms, ttl, shares ? null : "", (ledger, run) -> {}));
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
    return door.run(Request.of(Door.JAVA, caller.identity(), call));
  }

  /**
   * Runs an approved call on this thread, as the caller who made it, with every check made again.
   * It runs at most once, whichever replica or retry comes first. If its caller repeats it
   * afterwards, they are told the outcome. For a framework's tool, use the adapter's method of this
   * name.
   *
   * @return empty if the request is not approved, was used or has expired, or came through a
   *     gateway
   * @throws RuntimeException if the ledger cannot be read
   */
  public Optional<Outcome> carryOut(String approvalId) {
    return door.approved(approvalId).map(door::carryOut);
  }

  /**
   * What one person may do to the ledger and ask of it. The program vouches for all three values.
   *
   * @param name for the audit. Spell it as you spell actors, or people can approve their own calls.
   * @param groups what a rule's {@code approvers} are compared with
   * @throws IllegalArgumentException if the name or a group is blank
   */
  public Operations operations(String name, Operations.Role role, Collection<String> groups) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("an operator needs a name");
    }
    var operator = new Operator(name, OperatorRole.valueOf(role.name()), GroupNames.check(groups));
    return new Operations(door.actions(), operator, config);
  }

  /**
   * Adds what a person wrote to the caller's session, which makes the addresses and names in it
   * known. Never pass what a model or a tool said. The session is that of the caller's bound {@code
   * sessionId}, or else its run, or else the caller.
   *
   * @throws RuntimeException if the ledger cannot be written
   */
  public void addPrompt(Caller caller, String prompt) {
    door.pipeline().sessions().addPrompt(caller.identity(), requireNonNull(prompt, "prompt"));
  }

  /**
   * Erases the prompts and known values of the caller's session. If it is untrusted, it stays so.
   */
  public void endSession(Caller caller) {
    door.pipeline().sessions().end(caller.identity(), null);
  }
}
