package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Credential;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.rules.run.PreflightChecker;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.sessions.SessionKey;
import dev.capstile.internal.sessions.StoredSession;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.SuspensionReader;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.text.Clip;
import dev.capstile.policy.Preflight;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks and starts runs. Whatever is checked here, each of a run's calls is decided anew. */
public final class RunStarter {
  /** Deeper than agents delegate in practice; each level costs every call one more evaluation. */
  private static final int MAX_DEPTH = 8;

  /** Longer than a process or a job lives, and keeps any duration within what a date can hold. */
  private static final Duration MAX_TTL = Duration.ofDays(366);

  /** A mistake's message may quote a cap, which is the caller's own text. */
  private static final int MAX_MESSAGE_LENGTH = 2000;

  private final SuspensionReader suspensions;
  private final Journal journal;
  private final JsonHash hash;
  private final Clock clock;

  public RunStarter(Store store, Clock clock) {
    this.suspensions = store.suspensions();
    this.journal = store.journal();
    this.hash = store.hash();
    this.clock = clock;
  }

  /** The terms of a configured task. */
  public static RunSpec task(ConfigSnapshot config, String name, Map<String, String> params)
      throws Refusal {
    return wellFormed(() -> RunSpec.ofTask(config.policy(), name, params));
  }

  /** What the caller holds, beside what the terms require. Records nothing. */
  public Preflight preflight(ConfigSnapshot config, Identity caller, RunSpec terms) throws Refusal {
    Instant now = clock.instant();
    IdentityStep.requireAgent(config, caller);
    IdentityStep.requireLiveRun(caller, now);
    var preflights =
        new PreflightChecker(
            config.policy(),
            config.ownFiles(),
            caller.agentId(),
            caller.bindings(),
            caller.run(),
            now);
    return wellFormed(() -> preflights.of(terms));
  }

  /**
   * Starts a run below the caller's own, if it has one, and returns the caller within it.
   *
   * @param prompt from a host, the person's words or an empty text: the run is then a session of
   *     its own. With null, it shares the caller's session.
   * @param alongside more work for the commit that records the start; it gets the new identity
   */
  public Identity start(
      ConfigSnapshot config,
      Identity caller,
      RunSpec wanted,
      Duration ttl,
      @Nullable String prompt,
      BiConsumer<Transaction, Identity> alongside)
      throws Refusal {
    RunSpec terms = wellFormed(() -> wanted.resolve(config.policy()));
    Preflight preflight = preflight(config, caller, terms);
    var run = new ActiveRun(Ids.next("run"), terms, end(caller, ttl), caller.run());
    if (run.chain().size() > MAX_DEPTH) {
      throw new Refusal(Reason.INVALID_ARGUMENTS, "runs nest at most " + MAX_DEPTH + " deep");
    }
    Identity within = caller.within(run);
    try {
      SuspensionStep.require(suspensions, caller.agentId(), caller.bound().get(Field.ACTOR_ID));
      if (!preflight.missing().isEmpty()) {
        journal.append(event("run_refused", caller, terms, Map.of("missing", preflight.missing())));
        throw lacking(config, caller, terms, preflight);
      }
      ChainEntry started = event("run_started", within, terms, describe(run, preflight));
      journal.run(
          ledger -> {
            ledger.append(started);
            if (prompt != null
                && config.policy().afterUntrusted(caller.agentId()) != Verdict.ALLOW) {
              new StoredSession(SessionKey.of(caller, null), hash).branch(ledger, run, prompt);
            }
            alongside.accept(ledger, within);
          });
      return within;
    } catch (StoreException e) {
      Outcome.Blocked unavailable = CallRecorder.unavailable(run.id(), e);
      throw new Refusal(unavailable.reason(), unavailable.message());
    }
  }

  private Instant end(Identity caller, Duration ttl) throws Refusal {
    if (!ttl.isPositive()) {
      throw new Refusal(Reason.INVALID_ARGUMENTS, "a run's ttl must be longer than zero");
    }
    Instant end = clock.instant().plus(Collections.min(List.of(ttl, MAX_TTL)));
    Credential credential = caller.credential();
    return credential == null ? end : Collections.min(List.of(end, credential.expiresAt()));
  }

  private Refusal lacking(
      ConfigSnapshot config, Identity caller, RunSpec terms, Preflight preflight) throws Refusal {
    var outsideRuns =
        new Identity(
            caller.agentId(),
            caller.bound(),
            caller.credential(),
            null,
            caller.turn(),
            caller.groups(),
            caller.project());
    boolean agentHolds = preflight(config, outsideRuns, terms).missing().isEmpty();
    String message =
        "%s lacks %s%s, so %s does not start"
            .formatted(
                caller.agentId(),
                String.join(", ", preflight.missing()),
                agentHolds ? " in its present run" : "",
                terms.task() == null ? "the run" : "the task " + terms.task());
    return new Refusal(
        agentHolds ? Reason.OUTSIDE_TASK : Reason.NO_CAPABILITY, message, preflight.missing());
  }

  private static Map<String, Object> describe(ActiveRun run, Preflight preflight) {
    return Map.of(
        "runId", run.id(),
        "caps", preflight.lines().stream().map(Preflight.Line::cap).toList(),
        "otherwise", run.terms().otherwiseAsk() ? "ask" : "block",
        "expiresAt", run.expiresAt().toString());
  }

  private static ChainEntry event(
      String type, Identity caller, RunSpec terms, Map<String, Object> more) {
    Map<String, Object> detail = new TreeMap<>(more);
    if (terms.task() != null) {
      detail.put("task", terms.task());
    }
    if (caller.run() != null) {
      detail.put("runs", caller.run().chainJson());
    }
    return new ChainEntry.Event(type, caller.agentId(), caller.signature(), detail);
  }

  private static <T> T wellFormed(Supplier<T> reading) throws Refusal {
    try {
      return reading.get();
    } catch (IllegalArgumentException e) {
      throw new Refusal(
          Reason.INVALID_ARGUMENTS, Clip.to(MAX_MESSAGE_LENGTH, requireNonNull(e.getMessage())));
    }
  }
}
