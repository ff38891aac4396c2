package dev.capstile.service.token;

import dev.capstile.internal.call.Ids;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.ChangedBy;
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

/**
 * Makes and revokes operators' credentials. Each change shares a commit with its event in the
 * audit.
 */
public final class OperatorCredentials {
  /** Time to get from a terminal to a browser, with an interruption on the way. */
  public static final Duration LINK_TTL = Duration.ofMinutes(15);

  /** No space and no look-alike, as the name stands for a person in the audit. */
  private static final Pattern NAME = Pattern.compile("[\\w.@+-]{1,64}");

  /** A new credential, with the only copy of its secret. */
  public record Created(OperatorCredential credential, TokenSecret secret) {}

  private OperatorCredentials() {}

  static void requireName(String operator) {
    if (!NAME.matcher(operator).matches()) {
      throw new IllegalArgumentException(
          "an operator's name is 1 to 64 of a-z, A-Z, 0-9 and _ . @ + -");
    }
  }

  static Created createLink(Transaction ledger, Operator operator) {
    return create(ledger, OperatorCredential.Kind.LINK, operator, LINK_TTL, operator.name());
  }

  static List<OperatorCredential> revoke(Transaction ledger, String idOrOperator, String by) {
    List<OperatorCredential> ended =
        ledger.operatorCredentials().all().stream()
            .filter(credential -> credential.stateAt(ledger.now()) == Validity.LIVE)
            .filter(
                credential ->
                    Stream.of(credential.id(), credential.keyId(), credential.operator())
                        .anyMatch(idOrOperator::equals))
            .toList();
    for (OperatorCredential credential : ended) {
      ledger.operatorCredentials().revoke(credential.id(), new ChangedBy(by, ledger.now()));
      ledger.append(event("revoked", credential, by));
    }
    return ended;
  }

  static Created create(
      Transaction ledger,
      OperatorCredential.Kind kind,
      Operator operator,
      Duration ttl,
      String by) {
    TokenSecret secret = TokenSecret.random(TokenSecret.OPERATOR);

    Instant now = ledger.now().truncatedTo(ChronoUnit.MILLIS);
    var credential =
        new OperatorCredential(
            Ids.next(kind.code()),
            kind,
            operator.name(),
            operator.role(),
            operator.groups(),
            null,
            new ChangedBy(by, now),
            now.plus(ttl),
            null);
    add(ledger, credential, secret.hash());
    return new Created(credential, secret);
  }

  static void add(Transaction ledger, OperatorCredential credential, String hash) {
    ledger.operatorCredentials().eraseExpired();
    ledger.operatorCredentials().add(credential, hash);
    ledger.append(event("created", credential, credential.created().by()));
  }

  private static ChainEntry.Event event(String what, OperatorCredential credential, String by) {
    Map<String, Object> detail = new TreeMap<>();
    detail.put("passId", credential.id());
    detail.put("operator", credential.operator());
    detail.put("role", credential.role().code());
    if (!credential.groups().isEmpty()) {
      detail.put("groups", credential.groups());
    }
    detail.put("expiresAt", AuditTime.format(credential.expiresAt()));
    if (credential.keyId() != null) {
      detail.put("keyId", credential.keyId());
    }
    return new ChainEntry.Event(
        "operator_" + credential.kind().code() + "_" + what, null, by, detail);
  }
}
