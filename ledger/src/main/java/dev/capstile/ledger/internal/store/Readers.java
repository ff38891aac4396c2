package dev.capstile.ledger.internal.store;

import dev.capstile.internal.store.AlertReader;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.GrantReader;
import dev.capstile.internal.store.OperatorCredentialReader;
import dev.capstile.internal.store.SessionReader;
import dev.capstile.internal.store.SignInReader;
import dev.capstile.internal.store.SuspensionReader;
import dev.capstile.internal.store.TokenReader;
import dev.capstile.ledger.internal.checkpoint.Checkpoints;
import dev.capstile.ledger.internal.history.SqlHistory;
import dev.capstile.ledger.internal.history.UnsummarizedSlices;
import dev.capstile.ledger.internal.reading.SqlAuditReader;
import dev.capstile.ledger.internal.sql.Snapshots;
import dev.capstile.ledger.internal.tables.SessionTable;
import dev.capstile.ledger.internal.tables.SqlAlertReader;
import dev.capstile.ledger.internal.tables.SqlGrantReader;
import dev.capstile.ledger.internal.tables.SqlOperatorCredentialReader;
import dev.capstile.ledger.internal.tables.SqlSignInReader;
import dev.capstile.ledger.internal.tables.SqlSuspensionReader;
import dev.capstile.ledger.internal.tables.SqlTokenReader;

/** The ways to read a ledger. None opens it for writing, or creates it. */
public final class Readers {
  private final Snapshots lookups;
  final Snapshots searches;
  final UnsummarizedSlices unsummarized;
  final SuspensionReader suspensions;
  private final AuditReader audit;

  /**
   * Reads through two views of one database.
   *
   * @param lookups for a few rows, which a call may be waiting for
   * @param searches for the audit, where a read may take long
   */
  public Readers(Snapshots lookups, Snapshots searches, Checkpoints checkpoints) {
    this.lookups = lookups;
    this.searches = searches;
    this.suspensions = new SqlSuspensionReader(lookups);
    this.unsummarized = new UnsummarizedSlices(searches);
    this.audit = new SqlAuditReader(searches, checkpoints, new SqlHistory(searches));
  }

  /** Whether the ledger has been made. */
  public boolean exists() {
    return lookups.read(sql -> true).isPresent();
  }

  public AuditReader audit() {
    return audit;
  }

  public TokenReader tokens() {
    return new SqlTokenReader(lookups);
  }

  public OperatorCredentialReader operatorCredentials() {
    return new SqlOperatorCredentialReader(lookups);
  }

  public GrantReader grants() {
    return new SqlGrantReader(lookups);
  }

  public SignInReader signIns() {
    return new SqlSignInReader(lookups);
  }

  public AlertReader alerts() {
    return new SqlAlertReader(lookups);
  }

  public SessionReader sessions() {
    return SessionTable.reader(lookups);
  }
}
