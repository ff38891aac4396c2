package dev.capstile.service.token;

import dev.capstile.internal.call.Ids;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.store.Validity;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes and revokes operators' passes. Each change shares a commit with its event in the audit. */
public final class OperatorCredentials {
  /** Time to get from a terminal to a browser, with an interruption on the way. */
  public static final Duration LINK_TTL = Duration.ofMinutes(15);

  /** No space and no look-alike, as the name stands for a person in the audit. */
  private static final Pattern NAME = Pattern.compile("[\\w.@+-]{1,64}");

  /** A new pass, with the only copy of its secret. */
  public record Created(OperatorCredential pass, TokenSecret secret) {}

  private final Journal journal;

  public OperatorCredentials(Journal journal) {
    this.journal = journal;
  }

  /**
   * Makes a key, which works in every process by the time this returns.
   *
   * @throws IllegalArgumentException fit to show, if the name or the ttl will not do
   */
  public Created createKey(String operator, Duration ttl, String by) {
    return createNamed(OperatorCredential.Kind.KEY, operator, ttl, by);
  }

  /** As {@link #createKey}, for a key that only reads the metrics. */
  public Created createMetricsKey(String scraper, Duration ttl, String by) {
    return createNamed(OperatorCredential.Kind.METRICS, scraper, ttl, by);
  }

  private Created createNamed(
      OperatorCredential.Kind kind, String operator, Duration ttl, String by) {
    if (!NAME.matcher(operator).matches()) {
      throw new IllegalArgumentException(
          "an operator's name is 1 to 64 of a-z, A-Z, 0-9 and _ . @ + -");
    }
    AgentTokens.requireTtl(ttl);
    return create(kind, operator, ttl, by);
  }

  /** Makes a one-time link for the person who asks for it. */
  public Created createLink(String operator) {
    return create(OperatorCredential.Kind.LINK, operator, LINK_TTL, operator);
  }

  /**
   * Ends one pass with the sessions that it opened, or all passes of one operator.
   *
   * @return those that were live until now
   */
  public List<OperatorCredential> revoke(String idOrOperator, String by) {
    return journal.commit(
        ledger -> {
          List<OperatorCredential> ended =
              ledger.operatorCredentials().all().stream()
                  .filter(pass -> pass.stateAt(ledger.now()) == Validity.LIVE)
                  .filter(
                      pass ->
                          Stream.of(pass.id(), pass.keyId(), pass.operator())
                              .anyMatch(idOrOperator::equals))
                  .toList();
          for (OperatorCredential pass : ended) {
            ledger.operatorCredentials().revoke(pass.id(), new ChangedBy(by, ledger.now()));
            ledger.append(event("revoked", pass, by));
          }
          return ended;
        });
  }

  private Created create(OperatorCredential.Kind kind, String operator, Duration ttl, String by) {
    TokenSecret secret = TokenSecret.random(TokenSecret.OPERATOR);
    return journal.commit(
        ledger -> {
          Instant now = ledger.now().truncatedTo(ChronoUnit.MILLIS);
          var pass =
              new OperatorCredential(
                  Ids.next(kind.code()),
                  kind,
                  operator,
                  null,
                  new ChangedBy(by, now),
                  now.plus(ttl),
                  null);
          add(ledger, pass, secret.hash());
          return new Created(pass, secret);
        });
  }

  static void add(Transaction ledger, OperatorCredential pass, String hash) {
    ledger.operatorCredentials().eraseExpired();
    ledger.operatorCredentials().add(pass, hash);
    ledger.append(event("created", pass, pass.created().by()));
  }

  private static ChainEntry.Event event(String what, OperatorCredential pass, String by) {
    Map<String, Object> detail = new TreeMap<>();
    detail.put("passId", pass.id());
    detail.put("operator", pass.operator());
    detail.put("expiresAt", AuditTime.format(pass.expiresAt()));
    if (pass.keyId() != null) {
      detail.put("keyId", pass.keyId());
    }
    return new ChainEntry.Event("operator_" + pass.kind().code() + "_" + what, null, by, detail);
  }
}
