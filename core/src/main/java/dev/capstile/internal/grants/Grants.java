package dev.capstile.internal.grants;

import dev.capstile.internal.call.Ids;
import dev.capstile.internal.rules.GrantedRule;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.Grant;
import dev.capstile.internal.store.Transaction;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes and revokes grants. Each change shares a commit with its event in the audit. */
public final class Grants {
  /** As for a token. What is needed for longer belongs in the configuration. */
  private static final Duration MAX_TTL = Duration.ofDays(366);

  /** Twice the longest path that Linux takes, since a scope may escape its characters. */
  private static final int MAX_TEXT_LENGTH = 8192;

  /**
   * What a new grant is to be. The constructor's {@link IllegalArgumentException} is fit to show.
   *
   * @param base the folder at which a relative {@code file:} scope starts
   */
  public record Terms(String agentId, String cap, Path base, Duration ttl, @Nullable String why) {
    public Terms {
      if (!ttl.isPositive() || ttl.compareTo(MAX_TTL) > 0) {
        throw new IllegalArgumentException(
            "the ttl must be above zero and at most %dd; a lasting rule belongs in the configuration"
                .formatted(MAX_TTL.toDays()));
      }
      if (cap.length() > MAX_TEXT_LENGTH || (why != null && why.length() > MAX_TEXT_LENGTH)) {
        throw new IllegalArgumentException(
            "a capability and a reason are each at most " + MAX_TEXT_LENGTH + " characters");
      }
      cap = cap.strip();
      base = base.toAbsolutePath();
      var unused = new GrantedRule(agentId, cap, base, Instant.MAX, Origin.CODE);
    }
  }

  private Grants() {}

  /**
   * A grant as a rule, whose origin is the grant's id.
   *
   * @throws IllegalArgumentException if it does not compile
   */
  public static GrantedRule rule(Grant grant) {
    return new GrantedRule(
        grant.agentId(),
        grant.cap(),
        Path.of(grant.base()),
        grant.expiresAt(),
        new Origin(grant.id(), 0));
  }

  /** Whether {@link #rule} made this rule. */
  public static boolean isGrant(RuleSpec rule) {
    return rule.origin().line() == 0 && rule.origin().file().startsWith("grant_");
  }

  /** Stores a grant with its event. */
  public static Grant create(Transaction ledger, Terms terms, String by) {
    Instant now = ledger.now().truncatedTo(ChronoUnit.MILLIS);
    var grant =
        new Grant(
            Ids.shortId("grant"),
            terms.agentId(),
            terms.cap(),
            terms.base().toString(),
            terms.why(),
            new ChangedBy(by, now),
            now.plus(terms.ttl()),
            null);
    ledger.grants().add(grant);
    ledger.append(event("grant_created", grant, by, terms.why()));
    return grant;
  }

  /** Revokes a grant unless that was done before, and returns it as it was found. */
  public static Optional<Grant> revoke(
      Transaction ledger, String id, String by, @Nullable String why) {
    Optional<Grant> found = ledger.grants().byId(id);
    if (found.isPresent() && found.get().revoked() == null) {
      ledger.grants().revoke(id, new ChangedBy(by, ledger.now()));
      ledger.append(event("grant_revoked", found.get(), by, why));
    }
    return found;
  }

  private static ChainEntry.Event event(String type, Grant grant, String by, @Nullable String why) {
    Map<String, Object> detail = new TreeMap<>();
    detail.put("grantId", grant.id());
    detail.put("cap", grant.cap());
    detail.put("expiresAt", AuditTime.format(grant.expiresAt()));
    if (why != null) {
      detail.put("why", why);
    }
    return new ChainEntry.Event(type, grant.agentId(), by, detail);
  }
}
