package dev.capstile.service.token;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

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
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
    return issue(terms, run, null, ledger -> null, by);
  }

  /**
   * Starts a run below the caller's token. The new token is never trusted.
   *
   * @param fields the actor and workspace that the run is to bind
   * @param prompt the person's words, if the caller sends any
   */
  public AgentTokens.Created start(
      Identity caller,
      Map<Field, String> fields,
      RunSpec run,
      Duration ttl,
      @Nullable String prompt)
      throws Refusal {
    requireTrustedFor(prompt, caller);
    String ofHost =
        requireNonNull(caller.credential()).isTrusted() ? requireNonNullElse(prompt, "") : null;
    String parentId = requireNonNull(caller.credential()).id();
    Duration bounded = Collections.min(List.of(ttl, AgentTokens.MAX_TTL));
    var terms = new AgentTokens.Terms(bind(caller, fields), bounded, null);
    return issue(terms, run, ofHost, ledger -> descentFrom(ledger, parentId), parentId);
  }

  /** Whether such a run could start, and what it would lack. Starts nothing. */
  public Preflight preflight(Identity caller, Map<Field, String> fields, RunSpec run)
      throws Refusal {
    requireSmall(run);
    return gate.preflight(bind(caller, fields), run);
  }

  private AgentTokens.Created issue(
      AgentTokens.Terms terms,
      RunSpec run,
      @Nullable String prompt,
      Function<Transaction, Token.@Nullable Descent> descent,
      String by)
      throws Refusal {
    requireSmall(run);
    TokenSecret secret = TokenSecret.random();
    // If the commit is tried more than once, the last try is the one that was stored.
    var stored = new AtomicReference<Token>();
    BiConsumer<Transaction, Identity> addToken =
        (ledger, inRun) -> {
          var forRun = new AgentTokens.Terms(inRun, terms.ttl(), terms.note(), terms.trusted());
          stored.set(AgentTokens.add(ledger, forRun, secret, descent.apply(ledger), by));
        };
    try {
      gate.startRun(terms.identity(), run, terms.ttl(), prompt, addToken);
    } catch (RefusedInCommit refused) {
      throw refused.refusal;
    }
    return new AgentTokens.Created(requireNonNull(stored.get()), secret);
  }

  /** Refuses a prompt that an agent could have written. */
  public static void requireTrustedFor(@Nullable String prompt, Identity caller) throws Refusal {
    if (prompt != null && !requireNonNull(caller.credential()).isTrusted()) {
      throw new Refusal(
          Reason.IDENTITY_MISMATCH, "only a trusted token may give a run its prompt; leave it out");
    }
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

  private static Token.Descent descentFrom(Transaction ledger, String parentId) {
    TokenWriter tokens = ledger.tokens();
    String rootId = IssuedToken.isId(parentId) ? parentId : rootAbove(ledger, parentId);
    if (tokens.countBelow(rootId) >= MAX_RUNS && tokens.eraseEndedBelow(rootId) == 0) {
      throw new RefusedInCommit(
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
            .orElseThrow(() -> new RefusedInCommit(Reason.UNAUTHENTICATED, TokenLogins.NOT_VALID));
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
  private static final class RefusedInCommit extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Refusal refusal;

    RefusedInCommit(Reason reason, String message) {
      super(null, null, false, false);
      this.refusal = new Refusal(reason, message);
    }
  }
}
