package dev.capstile.service.token;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.internal.store.OperatorCredentialReader;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.store.Validity;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebRoute;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells which operator is asking. Every answer is read from the ledger, so a session holds in every
 * process and a revocation holds at once.
 */
public final class OperatorLogins {
  /** A long working day. */
  private static final Duration SESSION_TTL = Duration.ofHours(12);

  private static final String NOT_VALID = "the key or link is unknown, used up, expired or revoked";

  /**
   * A new session. A browser needs both its cookie and its proof. The cookie is a hash of the
   * proof, so whoever learns the cookie does not have the proof.
   */
  public record Session(OperatorCredential credential, TokenSecret proof) {
    /** The value of the session's cookie. */
    public String cookie() {
      return proof.hash();
    }
  }

  private final OperatorCredentialReader credentials;
  private final Journal journal;
  private final Clock clock;
  private final FailedLogins failures;
  private final @Nullable IssuerLogins issuer;

  OperatorLogins(
      OperatorCredentialReader credentials,
      Journal journal,
      Clock clock,
      FailedLogins failures,
      @Nullable IssuerLogins issuer) {
    this.credentials = credentials;
    this.journal = journal;
    this.clock = clock;
    this.failures = failures;
    this.issuer = issuer;
  }

  /** Empty unless operators may sign in at an issuer. */
  public Optional<IssuerLogins> issuer() {
    return Optional.ofNullable(issuer);
  }

  /** A handler that runs only for a request whose bearer token may read the metrics. */
  public WebRoute.Handler forMetrics(WebRoute.Handler handler) {
    return request -> {
      String peer = request.peer();
      TokenSecret secret = parse(requireNonNullElse(request.bearer(), ""), peer);
      requireLive(
          secret, Set.of(OperatorCredential.Kind.KEY, OperatorCredential.Kind.METRICS), peer);
      return handler.handle(request);
    };
  }

  /** The operator whose key is the request's bearer token. */
  public Operator bearerOf(WebRequest request) throws Refusal {
    TokenSecret secret = parse(requireNonNullElse(request.bearer(), ""), request.peer());
    return Operator.of(requireLive(secret, Set.of(OperatorCredential.Kind.KEY), request.peer()));
  }

  /** Opens a session with a key, or with a link, which this uses up. */
  public Session signIn(String presented, String peer) throws Refusal {
    TokenSecret secret = parse(presented, peer);
    // Checked before the commit too, so that failed logins do not slow down calls.
    requireLive(secret, Set.of(OperatorCredential.Kind.KEY, OperatorCredential.Kind.LINK), peer);
    TokenSecret proof = TokenSecret.random(TokenSecret.OPERATOR);
    return journal
        .commit(
            ledger ->
                ledger
                    .operatorCredentials()
                    .byHash(secret.hash())
                    .filter(credential -> credential.stateAt(ledger.now()) == Validity.LIVE)
                    .map(credential -> new Session(open(ledger, credential, proof), proof)))
        .orElseThrow(() -> failed("revoked", peer, NOT_VALID));
  }

  /** The live session that has this cookie. */
  public Optional<OperatorCredential> session(String cookie) {
    return credentials
        .byHash(JsonHash.SHA_256.of(cookie))
        .filter(credential -> credential.kind() == OperatorCredential.Kind.SESSION)
        .filter(credential -> credential.stateAt(clock.instant()) == Validity.LIVE);
  }

  /** The live session that has both this cookie and this proof. */
  public Optional<OperatorCredential> session(String cookie, String proof) {
    return TokenSecret.parse(TokenSecret.OPERATOR, proof)
        .filter(secret -> secret.hash().equals(cookie))
        .flatMap(secret -> session(cookie));
  }

  /** Ends a session in every process. */
  public void signOut(OperatorCredential session) {
    journal.run(ledger -> OperatorCredentials.revoke(ledger, session.id(), session.operator()));
  }

  private static OperatorCredential open(
      Transaction ledger, OperatorCredential keyOrLink, TokenSecret proof) {
    var opened = new ChangedBy(keyOrLink.operator(), ledger.now().truncatedTo(ChronoUnit.MILLIS));
    Instant end = opened.at().plus(SESSION_TTL);
    boolean key = keyOrLink.kind() == OperatorCredential.Kind.KEY;
    if (!key) {
      ledger.operatorCredentials().revoke(keyOrLink.id(), opened);
    }
    var session =
        new OperatorCredential(
            Ids.next("session"),
            OperatorCredential.Kind.SESSION,
            keyOrLink.operator(),
            keyOrLink.role(),
            keyOrLink.groups(),
            key ? keyOrLink.id() : null,
            opened,
            key && keyOrLink.expiresAt().isBefore(end) ? keyOrLink.expiresAt() : end,
            null);
    OperatorCredentials.add(ledger, session, JsonHash.SHA_256.of(proof.hash()));
    return session;
  }

  private TokenSecret parse(String presented, String peer) throws Refusal {
    return TokenSecret.parse(TokenSecret.OPERATOR, presented)
        .orElseThrow(
            () ->
                failed(
                    "malformed",
                    peer,
                    "an operator's key is needed, which 'capstile operator create' makes; an agent's token will not do"));
  }

  private OperatorCredential requireLive(
      TokenSecret secret, Set<OperatorCredential.Kind> kinds, String peer) throws Refusal {
    OperatorCredential found =
        credentials
            .byHash(secret.hash())
            .filter(credential -> kinds.contains(credential.kind()))
            .orElseThrow(() -> failed("unknown", peer, NOT_VALID));
    Validity state = found.stateAt(clock.instant());
    if (state != Validity.LIVE) {
      throw failed(state.code(), peer, NOT_VALID);
    }
    return found;
  }

  private Refusal failed(String why, String peer, String message) {
    failures.record("operator_" + why, peer, null);
    return new Refusal(Reason.UNAUTHENTICATED, message);
  }
}
