package dev.capstile.service.token;

import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorRights;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.internal.store.Token;
import dev.capstile.internal.text.GroupNames;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What operators do with agents' tokens and operators' keys. Every action takes the operator, and
 * is committed together with its audit event. A new secret works in every process at once.
 */
public final class CredentialOperations {
  private final Journal journal;
  private final OperatorRights rights;

  public CredentialOperations(Journal journal) {
    this.journal = journal;
    this.rights = new OperatorRights(journal);
  }

  /** Makes an agent's token. */
  public AgentTokens.Created createToken(Operator by, AgentTokens.Terms terms) {
    rights.requireAdmin(by, "make a token");
    TokenSecret secret = TokenSecret.random();
    Token token = journal.commit(ledger -> AgentTokens.add(ledger, terms, secret, null, by.name()));
    return new AgentTokens.Created(token, secret);
  }

  /** Makes a token that is limited to a run, if the gate behind {@code runs} lets that start. */
  public AgentTokens.Created createToken(
      Operator by, AgentTokens.Terms terms, RunTokens runs, RunSpec run) throws Refusal {
    rights.requireAdmin(by, "make a token");
    return runs.create(terms, run, by.name());
  }

  /** Revokes a token and all below it; empty if no token or run has this id. */
  public Optional<AgentTokens.Revoked> revokeToken(Operator by, String id) {
    rights.requireAdmin(by, "revoke a token");
    return journal.commit(
        ledger ->
            ledger.tokens().byId(id).map(found -> AgentTokens.revoke(ledger, found, by.name())));
  }

  /**
   * Makes an operator's key, or one that can only read the metrics.
   *
   * @throws IllegalArgumentException if the name or the ttl is not valid; the message may be shown
   */
  public OperatorCredentials.Created createKey(
      Operator by, Operator holder, Duration ttl, boolean metricsOnly) {
    rights.requireAdmin(by, "make a key");
    OperatorCredentials.requireName(holder.name());
    GroupNames.check(holder.groups());
    AgentTokens.requireTtl(ttl);
    var kind = metricsOnly ? OperatorCredential.Kind.METRICS : OperatorCredential.Kind.KEY;
    return journal.commit(
        ledger -> OperatorCredentials.create(ledger, kind, holder, ttl, by.name()));
  }

  /** Makes a one-time link with which this operator signs in to the console. */
  public OperatorCredentials.Created createLink(Operator by) {
    return journal.commit(ledger -> OperatorCredentials.createLink(ledger, by));
  }

  /**
   * Ends one credential with its sessions, or all of one operator, and returns those that ended.
   */
  public List<OperatorCredential> revokeKey(Operator by, String idOrName) {
    rights.requireAdmin(by, "revoke a key");
    return journal.commit(ledger -> OperatorCredentials.revoke(ledger, idOrName, by.name()));
  }
}
