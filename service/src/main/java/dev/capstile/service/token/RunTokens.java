package dev.capstile.service.token;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.Token;
import dev.capstile.internal.store.TokenWriter;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.store.Validity;
import dev.capstile.policy.Preflight;
import dev.capstile.service.gate.Gate;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;

/**
 * Gives runs their tokens. The gate judges each run, and its token shares the commit of its start.
 */
public final class RunTokens {
  /**
   * Twice the calls that a gateway has in flight. With the next limit, it bounds a caller's share
   * of disk.
   */
  private static final int MAX_RUNS = 2_000;

  /** A few hundred capabilities, or a few with the longest paths. */
  private static final int MAX_TERMS_LENGTH = 64 << 10;

  private final Gate gate;

  public RunTokens(Gate gate) {
    this.gate = gate;
  }

  /** For an operator: makes a token that has no parent, and is held to a run from the start. */
  AgentTokens.Created create(AgentTokens.Terms terms, RunSpec run, String by) throws Refusal {
    TokenSecret secret = TokenSecret.random();
    return issue(
        terms.identity(),
        run,
        terms.ttl(),
        secret,
        (ledger, within) ->
            AgentTokens.add(
                ledger,
                new AgentTokens.Terms(within, terms.ttl(), terms.note(), terms.trusted()),
                secret,
                null,
                by));
  }

  /**
   * Starts a run below the caller's token. The new token is never trusted.
   *
   * @param fields the actor and workspace that the run is to bind
   */
  public AgentTokens.Created start(
      Identity caller, Map<Field, String> fields, RunSpec run, Duration ttl) throws Refusal {
    String parentId = requireNonNull(caller.credential()).id();
    Duration bounded = Collections.min(List.of(ttl, AgentTokens.MAX_TTL));
    TokenSecret secret = TokenSecret.random();
    return issue(
        bind(caller, fields),
        run,
        bounded,
        secret,
        (ledger, within) ->
            AgentTokens.add(
                ledger,
                new AgentTokens.Terms(within, bounded, null),
                secret,
                placeBelow(ledger, parentId),
                parentId));
  }

  /** How such a run would stand. Starts nothing. */
  public Preflight preflight(Identity caller, Map<Field, String> fields, RunSpec run)
      throws Refusal {
    requireSmall(run);
    return gate.preflight(bind(caller, fields), run);
  }

  private AgentTokens.Created issue(
      Identity caller,
      RunSpec run,
      Duration ttl,
      TokenSecret secret,
      BiFunction<Transaction, Identity, Token> store)
      throws Refusal {
    requireSmall(run);
    // Should the work run more than once, the last time is the one that was committed.
    var stored = new AtomicReference<Token>();
    try {
      gate.startRun(caller, run, ttl, (ledger, within) -> stored.set(store.apply(ledger, within)));
    } catch (Undone undone) {
      throw undone.refusal;
    }
    return new AgentTokens.Created(requireNonNull(stored.get()), secret);
  }

  private static Identity bind(Identity caller, Map<Field, String> fields) throws Refusal {
    Identity bound = caller;
    for (var field : fields.entrySet()) {
      String name = field.getKey().jsonName();
      String fixed = caller.bound().get(field.getKey());
      Refusal.unlessValid(field.getKey(), field.getValue());
      if (fixed == null && !requireNonNull(caller.credential()).isTrusted()) {
        throw new Refusal(
            Reason.IDENTITY_MISMATCH,
            "only a trusted token may bind " + name + " for a run; leave it out");
      }
      if (fixed != null && !fixed.equals(field.getValue())) {
        throw new Refusal(
            Reason.IDENTITY_MISMATCH,
            "a run keeps the " + name + " that its parent binds; send that or leave it out");
      }
      bound = bound.bind(field.getKey(), field.getValue());
    }
    return bound;
  }

  private static Token.Descent placeBelow(Transaction ledger, String parentId) {
    TokenWriter tokens = ledger.tokens();
    String rootId = IssuedToken.isId(parentId) ? parentId : rootAbove(ledger, parentId);
    if (tokens.countBelow(rootId) >= MAX_RUNS && tokens.eraseEndedBelow(rootId) == 0) {
      throw new Undone(
          Reason.LIMIT_REACHED,
          MAX_RUNS
              + " runs are live under one token; wait for one to end, and ask for a shorter ttl");
    }
    return new Token.Descent(parentId, rootId);
  }

  /**
   * Reads the parent anew, past any cache. So a revocation either comes first and is seen here, or
   * comes later and finds the new token.
   */
  private static String rootAbove(Transaction ledger, String parentId) {
    Token parent =
        ledger
            .tokens()
            .byId(parentId)
            .filter(found -> found.stateAt(ledger.now()) == Validity.LIVE)
            .orElseThrow(() -> new Undone(Reason.UNAUTHENTICATED, TokenLogins.NOT_VALID));
    return parent.descent() == null ? parentId : parent.descent().rootId();
  }

  private static void requireSmall(RunSpec run) throws Refusal {
    if (run.encode().length() > MAX_TERMS_LENGTH) {
      throw new Refusal(
          Reason.TOO_LARGE,
          "a run's caps and params take over 64 KiB; name fewer, with wider scopes");
    }
  }

  /** Carries a refusal out of a commit, which undoes the run's start. */
  private static final class Undone extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Refusal refusal;

    Undone(Reason reason, String message) {
      super(null, null, false, false);
      this.refusal = new Refusal(reason, message);
    }
  }
}
