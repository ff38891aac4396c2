package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.sessions.CallFlow;
import dev.capstile.internal.sessions.SessionDoubt;
import dev.capstile.internal.sessions.SessionState;
import dev.capstile.internal.sessions.StoredSession;
import dev.capstile.internal.store.Transaction;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The step that holds a call to what its session has read. {@link #check} decides, from a state
 * that it is given. The first commit then holds that decision against the stored state, so a call
 * that nothing speaks against costs no extra commit.
 */
final class SessionStep {
  private SessionStep() {}

  /** Lets the call go on, perhaps to a person, or stops it. It only ever tightens. */
  static AuthorizedCall check(AuthorizedCall call, SessionState state, Instant now)
      throws CallStopped {
    ReceivedCall received = call.received();
    Identity caller = received.identity();
    Verdict afterUntrusted = received.config().policy().afterUntrusted(caller.agentId());
    if (afterUntrusted == Verdict.ALLOW) {
      return call;
    }
    Path project =
        requireNonNullElse(caller.bindings().folder(), received.config().policy().spec().base());
    CallFlow flow =
        CallFlow.of(
            call.tool().name(),
            call.tool().mapping().labels(),
            received.call().args(),
            call.resolved(),
            project);
    SessionDoubt doubt = state.doubt(flow).orElse(null);
    Verdict verdict = doubt == null || isExempt(call, flow, now) ? Verdict.ALLOW : afterUntrusted;
    var session = new StoredSession(received.sessionKey(), received.ledgerHash());
    AuthorizedCall judged = call.with(new SessionVerdict(session, flow, doubt, verdict));
    if (verdict == Verdict.DENY) {
      String message =
          "%s has not run: %s, which a stranger could have written. Do not try it another way; tell your user, who can do it or ask for it in a new session."
              .formatted(call.tool().name(), requireNonNull(doubt).withoutValues());
      throw new CallStopped(judged.state(), new Refusal(Reason.UNTRUSTED_SESSION, message));
    }
    return judged;
  }

  /** Sends the call back to be judged again, if the stored state says otherwise. */
  private static Optional<Admission> recheck(SessionVerdict judged, SessionState stored) {
    return Objects.equals(stored.doubt(judged.flow()).orElse(null), judged.doubt())
        ? Optional.empty()
        : Optional.of(new Admission.SessionDiffers(stored));
  }

  /**
   * Runs the steps of the first commit under the session's lock, and stores what their result does
   * to the session. That is before the tool runs, so its progress and its errors count too.
   *
   * @param replay goes first: a write that has run is answered as such, whatever was read since
   */
  static Admission around(
      Transaction ledger,
      AuthorizedCall call,
      Supplier<Optional<Admission>> replay,
      Supplier<Admission> rest) {
    SessionVerdict judged = call.session();
    if (judged == null) {
      return replay.get().orElseGet(rest);
    }
    SessionState stored = judged.session().read(ledger.sessions());
    Admission admission = replay.get().or(() -> recheck(judged, stored)).orElseGet(rest);
    boolean sent = admission instanceof Admission.Admitted;
    if (sent
        || (admission instanceof Admission.Ended ended
            && ended.outcome() instanceof Outcome.Replayed)) {
      SessionState after =
          sent && !call.isDryRun()
              ? stored.afterSending(judged.flow(), call.needsApproval())
              : stored;
      judged
          .session()
          .save(
              ledger,
              call.received().identity().agentId(),
              stored,
              after.afterReading(judged.flow(), call.id(), ledger.now()));
    }
    return admission;
  }

  private static boolean isExempt(AuthorizedCall call, CallFlow flow, Instant now) {
    ReceivedCall received = call.received();
    Call forTool = received.call().withTarget(received.call().toolName(), call.resolved().args());
    CallFacts facts = CallFacts.of(forTool, received.identity().bindings(), now);
    return received.config().policy().exempts(received.identity().agentId(), flow.outward(), facts);
  }
}
