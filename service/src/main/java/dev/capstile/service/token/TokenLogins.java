package dev.capstile.service.token;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Credential;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Token;
import dev.capstile.internal.store.TokenReader;
import dev.capstile.internal.store.Validity;
import dev.capstile.service.gate.Logins;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Logins by the ledger's tokens. Expiry holds at once, and a revocation within a second. */
public final class TokenLogins implements Logins, AutoCloseable {
  private static final System.Logger LOG = System.getLogger(TokenLogins.class.getName());

  /** One message for every cause, so that whoever finds a token cannot tell if it ever worked. */
  static final String NOT_VALID = "the token is unknown, has expired or was revoked";

  private final TokenCache cache;
  private final FailedLogins failures;
  private final Clock clock;
  private final AtomicBoolean warned = new AtomicBoolean();

  public TokenLogins(TokenReader tokens, Journal journal, Clock clock) {
    this.cache = new TokenCache(tokens, clock);
    this.failures = new FailedLogins(journal, clock);
    this.clock = clock;
  }

  @Override
  public Identity authenticate(@Nullable String presented, String peer) throws Refusal {
    if (presented == null) {
      throw failed("missing", peer, null, "a token is needed; 'capstile token create' makes one");
    }
    TokenSecret secret = TokenSecret.parse(presented).orElse(null);
    if (secret == null) {
      throw failed("malformed", peer, null, "this is not a Capstile token, or not all of one");
    }
    String hash = secret.hash();
    Login login = find(hash).orElseThrow(() -> failed("unknown", peer, null, NOT_VALID));
    Token token = login.token();
    Validity state = token.stateAt(clock.instant());
    if (state != Validity.LIVE) {
      throw failed(state.code(), peer, token, NOT_VALID);
    }
    Identity identity =
        new Identity(token.agentId(), Map.of(), new Presented(token, hash))
            .bind(Field.ACTOR_ID, token.actorId())
            .bind(Field.WORKSPACE_ID, token.workspaceId())
            .inGroups(token.groups());
    return login.run() == null ? identity : identity.within(login.run());
  }

  /** These logins, and those by an issuer's JWTs, whose failures are audited in the same way. */
  public Logins alongside(Issuer issuer) {
    return (presented, peer) -> {
      // A JWT has dots, and no token of the ledger does.
      if (presented == null || !presented.contains(".")) {
        return authenticate(presented, peer);
      }
      try {
        return issuer.verify(presented);
      } catch (Issuer.Rejected rejected) {
        failures.record(rejected.why, peer, null);
        throw rejected.refusal;
      }
    };
  }

  /** The operators' logins, whose failures are audited within the same bounds. */
  public OperatorLogins operators(Store store) {
    return operators(store, null);
  }

  /** The same, where operators may also sign in at an issuer. */
  public OperatorLogins operators(Store store, @Nullable OperatorIssuer issuer) {
    var links = issuer == null ? null : new IssuerLogins(issuer, store.journal(), failures);
    return new OperatorLogins(store.operatorCredentials(), store.journal(), clock, failures, links);
  }

  /** Audits the failures of a period that has ended, which otherwise wait for the next one. */
  public void tidy() {
    failures.flushIfDue();
  }

  /** Queues the failures that are only counted so far. Close the ledger after this. */
  @Override
  public void close() {
    failures.flush();
  }

  private Optional<Login> find(String hash) throws Refusal {
    try {
      Optional<Login> login = cache.find(hash);
      if (warned.get()) {
        warned.set(false);
      }
      return login;
    } catch (StoreException e) {
      // The cause names the ledger's file, so it goes to the operator alone, once for each outage.
      if (!warned.getAndSet(true)) {
        LOG.log(Level.WARNING, () -> "nobody can log in: " + e.getMessage());
      }
      throw new Refusal(
          Reason.STORE_UNAVAILABLE, "the ledger cannot be read, so the token cannot be checked");
    }
  }

  private Refusal failed(String why, String peer, @Nullable Token token, String message) {
    failures.record(why, peer, token);
    return new Refusal(Reason.UNAUTHENTICATED, message);
  }

  private final class Presented implements Credential {
    private final Token token;
    private final String hash;

    Presented(Token token, String hash) {
      this.token = token;
      this.hash = hash;
    }

    @Override
    public String id() {
      return token.id();
    }

    @Override
    public String rootId() {
      return token.descent() == null ? token.id() : token.descent().rootId();
    }

    @Override
    public Instant expiresAt() {
      return token.expiresAt();
    }

    @Override
    public boolean isTrusted() {
      return token.trusted();
    }

    @Override
    public boolean isLive() {
      try {
        return readIsLive();
      } catch (Refusal cannotTell) {
        return false;
      }
    }

    @Override
    public boolean isRevoked() {
      try {
        return !readIsLive() && clock.instant().isBefore(token.expiresAt());
      } catch (Refusal cannotTell) {
        return false;
      }
    }

    @Override
    public void requireLive() throws Refusal {
      if (!readIsLive()) {
        throw Credential.ended();
      }
    }

    private boolean readIsLive() throws Refusal {
      return find(hash)
          .filter(it -> it.token().stateAt(clock.instant()) == Validity.LIVE)
          .isPresent();
    }
  }
}
