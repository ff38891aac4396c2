package dev.capstile.service.token;

import dev.capstile.call.Field;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.Token;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.text.FieldText;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes and revokes tokens. Each change shares a commit with its event in the audit. */
public final class AgentTokens {
  /** Enough for a yearly rotation; a token that is forgotten must end some day. */
  static final Duration MAX_TTL = Duration.ofDays(366);

  /**
   * What a new token is to be. The constructor's {@link IllegalArgumentException} is fit to show.
   *
   * @param identity the agent, and the actor and workspace if they are to be bound
   * @param trusted whether it may bind those two for the runs that it starts
   */
  public record Terms(Identity identity, Duration ttl, @Nullable String note, boolean trusted) {
    public Terms {
      requireTtl(ttl);
      identity.bound().forEach((field, value) -> requireOneLine(field.jsonName(), value));
      if (note != null) {
        requireOneLine("the note", note);
      }
    }

    /** The terms of a token that is not trusted. */
    public Terms(Identity identity, Duration ttl, @Nullable String note) {
      this(identity, ttl, note, false);
    }

    private static void requireOneLine(String name, String text) {
      Optional<String> fault = FieldText.fault(name, text);
      if (fault.isPresent()) {
        throw new IllegalArgumentException(fault.get());
      }
    }
  }

  /** A new token, with the only copy of its secret. */
  public record Created(Token token, TokenSecret secret) {}

  /**
   * What a revocation found.
   *
   * @param token as it was before
   * @param below how many live tokens below it ended with it
   */
  public record Revoked(Token token, int below) {}

  private AgentTokens() {}

  static void requireTtl(Duration ttl) {
    if (!ttl.isPositive() || ttl.compareTo(MAX_TTL) > 0) {
      throw new IllegalArgumentException(
          "the ttl must be above zero and at most " + MAX_TTL.toDays() + "d");
    }
  }

  static Revoked revoke(Transaction ledger, Token token, String by) {
    if (token.revoked() != null) {
      return new Revoked(token, 0);
    }
    int below = ledger.tokens().revoke(token.id(), new ChangedBy(by, ledger.now()));
    Map<String, Object> detail = names(token);
    if (below > 0) {
      detail.put("below", below);
    }
    ledger.append(new ChainEntry.Event("token_revoked", token.agentId(), by, detail));
    return new Revoked(token, below);
  }

  /** Stores a token with its event. If the identity is in a run, the token ends with that. */
  static Token add(
      Transaction ledger,
      Terms terms,
      TokenSecret secret,
      Token.@Nullable Descent descent,
      String by) {
    Identity identity = terms.identity();
    ActiveRun run = identity.run();
    Instant now = ledger.now().truncatedTo(ChronoUnit.MILLIS);
    var token =
        new Token(
            Ids.next("token"),
            identity.agentId(),
            identity.bound().get(Field.ACTOR_ID),
            identity.bound().get(Field.WORKSPACE_ID),
            identity.groups(),
            terms.note(),
            terms.trusted(),
            run == null ? null : new Token.StoredRun(run.id(), run.terms().encode()),
            descent,
            new ChangedBy(by, now),
            run == null ? now.plus(terms.ttl()) : run.expiresAt().truncatedTo(ChronoUnit.MILLIS),
            null);
    ledger.tokens().add(token, secret.hash());
    ledger.append(new ChainEntry.Event("token_created", token.agentId(), by, detail(token, terms)));
    return token;
  }

  private static Map<String, Object> detail(Token token, Terms terms) {
    Map<String, Object> detail = names(token);
    detail.put("expiresAt", AuditTime.format(token.expiresAt()));
    terms.identity().bound().forEach((field, value) -> detail.put(field.jsonName(), value));
    if (token.groups() != null) {
      detail.put("groups", token.groups());
    }
    if (terms.note() != null) {
      detail.put("note", terms.note());
    }
    if (terms.trusted()) {
      detail.put("trusted", true);
    }
    return detail;
  }

  private static Map<String, Object> names(Token token) {
    Map<String, Object> names = new TreeMap<>(Map.of("tokenId", token.id()));
    if (token.run() != null) {
      names.put("runId", token.run().id());
    }
    return names;
  }
}
