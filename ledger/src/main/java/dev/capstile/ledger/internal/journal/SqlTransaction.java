package dev.capstile.ledger.internal.journal;

import dev.capstile.internal.store.AlertRows;
import dev.capstile.internal.store.AnnouncedCalls;
import dev.capstile.internal.store.ApprovalRows;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.ChargeRows;
import dev.capstile.internal.store.GrantWriter;
import dev.capstile.internal.store.IntentRows;
import dev.capstile.internal.store.OperatorCredentialWriter;
import dev.capstile.internal.store.PinRows;
import dev.capstile.internal.store.SessionRows;
import dev.capstile.internal.store.SignInRows;
import dev.capstile.internal.store.SuspensionRows;
import dev.capstile.internal.store.TokenWriter;
import dev.capstile.internal.store.Transaction;
import dev.capstile.ledger.internal.chain.EntryRow;
import dev.capstile.ledger.internal.tables.AlertTable;
import dev.capstile.ledger.internal.tables.AnnouncedCallTable;
import dev.capstile.ledger.internal.tables.ApprovalTable;
import dev.capstile.ledger.internal.tables.ChargeTable;
import dev.capstile.ledger.internal.tables.CommitBatch;
import dev.capstile.ledger.internal.tables.GrantTable;
import dev.capstile.ledger.internal.tables.IntentTable;
import dev.capstile.ledger.internal.tables.OperatorCredentialTable;
import dev.capstile.ledger.internal.tables.PinTable;
import dev.capstile.ledger.internal.tables.SessionTable;
import dev.capstile.ledger.internal.tables.SignInTable;
import dev.capstile.ledger.internal.tables.SqlTable;
import dev.capstile.ledger.internal.tables.SuspensionTable;
import dev.capstile.ledger.internal.tables.TokenTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** One caller's part of a commit. Its entries are held back, to be chained with all the others. */
record SqlTransaction(Instant now, SqlTable table, List<EntryRow> rows) implements Transaction {

  SqlTransaction(CommitBatch batch) {
    this(batch.now(), new SqlTable(batch), new ArrayList<>());
  }

  @Override
  public void append(ChainEntry entry) {
    // Encoded at once, so that an entry with no JSON form fails its own work and no other.
    rows.add(EntryRow.of(entry));
  }

  @Override
  public IntentRows intents() {
    return new IntentTable(table);
  }

  @Override
  public TokenWriter tokens() {
    return new TokenTable(table.whole("tokens"));
  }

  @Override
  public OperatorCredentialWriter operatorCredentials() {
    return new OperatorCredentialTable(table.whole("passes"));
  }

  @Override
  public SuspensionRows suspensions() {
    return new SuspensionTable(table.whole("suspensions"));
  }

  @Override
  public PinRows pins() {
    return new PinTable(table.whole("pins"));
  }

  @Override
  public SignInRows signIns() {
    return new SignInTable(table.whole("sign_ins"));
  }

  @Override
  public GrantWriter grants() {
    return new GrantTable(table.whole("grants"));
  }

  @Override
  public ApprovalRows approvals() {
    return new ApprovalTable(table);
  }

  @Override
  public ChargeRows charges() {
    return new ChargeTable(table);
  }

  @Override
  public AlertRows alerts() {
    return new AlertTable(table.whole("alerts"));
  }

  @Override
  public SessionRows sessions() {
    return new SessionTable(table);
  }

  @Override
  public AnnouncedCalls announcedCalls() {
    return new AnnouncedCallTable(table.whole("announced_calls"));
  }
}
