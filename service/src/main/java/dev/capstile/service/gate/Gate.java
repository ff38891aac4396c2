package dev.capstile.service.gate;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.CallResult;
import dev.capstile.internal.pipeline.Explanation;
import dev.capstile.internal.pipeline.ExternalCalls;
import dev.capstile.internal.pipeline.LookupResult;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.pipeline.SessionRecorder;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.Transaction;
import dev.capstile.policy.Preflight;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * All that a door may do. A door calls {@link #run} for a tool behind the gate, and {@link #begin}
 * and {@link #finish} for one that its caller runs. Safe for concurrent use.
 */
public interface Gate {

  /**
   * Checks a call, runs its tool and records the result. Never throws for anything that a caller
   * can send.
   */
  CallResult run(Request request);

  /**
   * Checks a call that someone else will carry out, and records that it was let through.
   *
   * @param deadline how long to wait for {@link #finish} before recording that nothing was reported
   */
  Permission begin(Request request, Duration deadline);

  /**
   * Records the result of a call that {@link #begin} let through, in any process. The first report
   * counts.
   */
  void finish(String callId, ExternalCalls.Report report);

  /** The calls of one session that {@link #begin} let through and that are open, newest first. */
  List<AuditedCall> awaitingReport(Identity identity, String sessionId);

  /** Says why a call would pass or not. Runs and records nothing. */
  Explanation explain(Request request);

  /**
   * Records and answers a call that a door could not read, or must not pass on.
   *
   * @param toolName empty if even that could not be read
   */
  Outcome refuse(Door door, Identity identity, String toolName, Refusal refusal);

  /** The tools that this caller could use with some arguments. */
  List<ListedTool> toolsFor(Identity identity);

  /** Whether the call would pass or be asked, so that a list may show it. Records nothing. */
  boolean couldAllow(Identity identity, Call call);

  /**
   * Calls {@code listener} whenever the policy or a server's tools have changed.
   *
   * @return ends the subscription
   */
  Runnable onChange(Runnable listener);

  /**
   * A tool's MCP definition without its name. No rights are checked, so never show it to a caller.
   */
  Optional<Map<String, @Nullable Object>> definition(String toolName);

  /** This gate for one connection, whose requests each go through {@code adapter} first. */
  Gate with(RequestAdapter adapter);

  /**
   * Records something that the policy had no part in, such as a tool that an agent says it has
   * used. Only a hash of {@code args} is kept. Does not wait for the commit.
   */
  void recordEvent(
      String type,
      Identity identity,
      Map<String, Object> facts,
      Map<String, @Nullable Object> args);

  /**
   * Takes what a door knows of a session: a person's prompt, a result that went past the gate, its
   * end.
   */
  SessionRecorder sessions();

  /** Refuses while the ledger is failing. While it is healthy, this commits nothing. */
  void requireReady() throws Refusal;

  /** One of the caller's own earlier calls, with its result if that is kept and still allowed. */
  LookupResult lookUp(Identity identity, String callId);

  /** The terms of a configured task; an unknown task or parameter is {@code invalid_arguments}. */
  RunSpec task(String name, Map<String, String> params) throws Refusal;

  /** What the caller holds, beside what the terms require. Records nothing. */
  Preflight preflight(Identity identity, RunSpec terms) throws Refusal;

  /**
   * Starts a run, below the caller's own if it has one, and returns the caller within it.
   *
   * @param ttl is cut to the end of the caller's run and credential
   * @param prompt from a host, the person's words or an empty text: the run is then a session of
   *     its own. With null, it shares the caller's session.
   * @param alongside more work for the commit that records the start; it gets the new identity
   * @throws Refusal with every capability that is missing
   */
  Identity startRun(
      Identity identity,
      RunSpec terms,
      Duration ttl,
      @Nullable String prompt,
      BiConsumer<Transaction, Identity> alongside)
      throws Refusal;

  /** Starts a run that shares the caller's session. */
  default Identity startRun(
      Identity identity, RunSpec terms, Duration ttl, BiConsumer<Transaction, Identity> alongside)
      throws Refusal {
    return startRun(identity, terms, ttl, null, alongside);
  }
}
