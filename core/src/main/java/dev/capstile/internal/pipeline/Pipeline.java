package dev.capstile.internal.pipeline;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.sessions.SessionState;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.writes.Leases;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The steps that every call takes, in their order. Doors translate messages into requests and
 * decide nothing. If a check or the first commit cannot finish, the tool does not run.
 *
 * <pre>
 * suspension, identity, contract, capability, session, dry run, replay, approval, limits
 *     COMMIT intent, the tool, COMMIT outcome
 * </pre>
 *
 * <p>Safe for concurrent use. No method throws for anything that a caller can send.
 */
public final class Pipeline {
  private final Store store;
  private final Clock clock;
  private final Supplier<ConfigSnapshot> config;
  private final CallRecorder recorder;
  private final ReplayStep replays;
  private final CallWaiter waiter;
  private final CallExecutor executor;
  private final LedgerCleanup cleanup;
  private final SessionRecorder sessions;
  private final CallObservers observers = new CallObservers();

  /** Each call is judged by what {@code config} gives when the call arrives, or ends a wait. */
  public Pipeline(Store store, Clock clock, Supplier<ConfigSnapshot> config) {
    var leases = new Leases(store.journal());
    this.store = store;
    this.clock = clock;
    this.config = config;
    this.recorder = new CallRecorder(store.journal());
    this.replays = new ReplayStep(leases);
    this.waiter = new CallWaiter(leases);
    this.executor = new CallExecutor(store, leases);
    this.sessions = new SessionRecorder(store, config);
    this.cleanup = new LedgerCleanup(store.journal(), leases, clock);
  }

  /** Checks a call, runs its tool on this thread if it may run, and records what came of it. */
  public CallResult run(Request request) {
    return report(
        switch (admit(receive(request), null)) {
          case Admission.Ended ended -> ended;
          case Admission.Admitted admitted -> executor.run(admitted);
        });
  }

  /**
   * Checks a call that someone else will carry out, and records that it was let through. Such a
   * call is never replayed, and never {@code unknown}.
   *
   * @param deadline how long to wait for {@link #finish} before recording that nothing was reported
   */
  public Permission begin(Request request, Duration deadline) {
    return switch (admit(receive(request), deadline)) {
      case Admission.Ended ended -> new Permission.Refused(report(ended).outcome());
      case Admission.Admitted admitted -> {
        observers.tell(admitted.call().state(), AuditedCall.ALLOWED, null);
        if (request.permissions() != null) {
          request.permissions().add(admitted);
        }
        yield new Permission.Granted(admitted.intent().callId());
      }
    };
  }

  /** Records what was reported of a call that {@link #begin} let through, in any process. */
  public void finish(String callId, ExternalCalls.Report report) {
    ExternalCalls.finish(store.journal(), callId, report);
  }

  /** Takes a call through all steps, and records it if one of them stops it. */
  private Admission.Final admit(ReceivedCall call, @Nullable Duration deadline) {
    try {
      return takeSteps(sessions.locate(call), deadline);
    } catch (CallStopped stopped) {
      return recorder.end(stopped.call(), stopped.outcome());
    } catch (StoreException e) {
      return CallRecorder.unavailable(CallState.of(call), e);
    }
  }

  /** After a wait the call starts again, as anything may have changed. */
  private Admission.Final takeSteps(ReceivedCall call, @Nullable Duration deadline)
      throws CallStopped {
    SessionState session = SessionState.NEW;
    while (true) {
      SuspensionStep.check(store.suspensions(), CallState.of(call));
      AuthorizedCall authorized = authorize(call, session, clock.instant());
      // Again, because the contract may have filled in the actor.
      SuspensionStep.check(store.suspensions(), authorized.state());
      if (authorized.isDryRun()) {
        if (authorized.dependsOnSession()) {
          authorized = authorize(call, sessions.stateOf(call), clock.instant());
        }
        authorized = LimitStep.forecast(store.journal(), authorized);
        if (!authorized.showsPreview() || deadline != null) {
          return recorder.end(authorized.state(), DryRunStep.describe(authorized));
        }
      } else if (authorized.isPlainRead() && deadline == null) {
        sessions.beforeRead(authorized);
        return executor.read(authorized);
      }
      var prepared = PreparedCall.of(authorized, deadline, clock.instant());
      WaitState waited = call.waited();
      switch (executor.firstCommit(prepared, ledger -> checkStored(ledger, prepared))) {
        case Admission.Final last -> {
          return last;
        }
        case Admission.SessionDiffers differs -> session = differs.stored();
        case Admission.WaitsForEqualCall equal -> waited = waiter.await(authorized, equal);
        case Admission.WaitsForApproval approval -> waited = waiter.await(authorized, approval);
        case Admission.NeedsPreview preview -> waited = executor.preview(authorized, preview);
      }
      call = authorized.received().after(waited, config.get());
    }
  }

  /** The steps that need no ledger. They change nothing, so {@link Explanation} uses them too. */
  static AuthorizedCall authorize(ReceivedCall call, SessionState session, Instant now)
      throws CallStopped {
    AgentSpec agent = IdentityStep.check(call);
    ValidatedCall validated = ContractStep.check(call, agent);
    return SessionStep.check(CapabilityStep.check(validated, now), session, now);
  }

  /** The steps that share one transaction, so that two callers never take the last of anything. */
  private Admission checkStored(Transaction ledger, PreparedCall call) {
    return SessionStep.around(
        ledger,
        call.call(),
        () -> replays.check(ledger, call),
        () ->
            LimitStep.checkCountable(ledger, call)
                .or(() -> ApprovalStep.check(ledger, call))
                .or(() -> LimitStep.check(ledger, call))
                .orElseGet(() -> IntentStep.record(ledger, call)));
  }

  /** Records and answers a call that a door could not read. */
  public Outcome refuse(Door door, Identity identity, String toolName, Refusal refusal) {
    ReceivedCall call = receive(Request.of(door, identity, Call.of(toolName, Map.of())));
    return report(recorder.end(CallState.of(call), refusal.toOutcome(call.id()))).outcome();
  }

  /** Takes what doors and hosts know of sessions, such as a person's prompt. */
  public SessionRecorder sessions() {
    return sessions;
  }

  /** From now on, tells this observer of every call that ends. */
  public void addObserver(CallObserver observer) {
    observers.add(observer);
  }

  /** Does the ledger's upkeep if it is due. Calls do so too, so this is for idle times. */
  public void tidy() {
    cleanup.runIfDue();
  }

  /** From now on no call waits for a person: it is told that it is pending. */
  public void endWaitsForApproval() {
    waiter.endWaitsForApproval();
  }

  private ReceivedCall receive(Request request) {
    cleanup.runIfDue();
    return ReceivedCall.of(request, config.get(), store.hash());
  }

  private CallResult report(Admission.Ended ended) {
    sessions.afterResult(ended);
    Outcome outcome = ended.outcome();
    observers.tell(
        ended.call(),
        outcome.code(),
        outcome instanceof Outcome.Blocked blocked ? blocked.reason() : null);
    GatedTool tool = ended.call().tool();
    return new CallResult(outcome, tool != null && tool.mcpResults(), ended.outdated());
  }
}
