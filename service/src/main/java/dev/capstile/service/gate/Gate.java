package dev.capstile.service.gate;

import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.LookupResult;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.Transaction;
import dev.capstile.policy.Preflight;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** All that a door may do. Safe for concurrent use. */
public interface Gate extends ToolGate {

  /**
   * Records something that an agent says it did with a tool of its own. Nothing was decided, so it
   * is an event and not a call. Does not wait for the commit.
   */
  void observe(Identity identity, Map<String, Object> report, Map<String, @Nullable Object> args);

  /** Refuses while the ledger takes no commit. Costs nothing while it does. */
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
   * @param alongside more work for the commit that records the start; it gets the new identity
   * @throws Refusal with every capability that is missing
   */
  Identity startRun(
      Identity identity, RunSpec terms, Duration ttl, BiConsumer<Transaction, Identity> alongside)
      throws Refusal;
}
