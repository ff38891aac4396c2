package dev.capstile.ledger.internal.journal;

import dev.capstile.internal.store.AlertRows;
import dev.capstile.internal.store.ApprovalRows;
import dev.capstile.internal.store.ChargeRows;
import dev.capstile.internal.store.Claims;
import dev.capstile.internal.store.Entry;
import dev.capstile.internal.store.GrantWriter;
import dev.capstile.internal.store.PassWriter;
import dev.capstile.internal.store.PinRows;
import dev.capstile.internal.store.TokenWriter;
import dev.capstile.internal.store.Transaction;
import dev.capstile.ledger.internal.chain.Row;
import dev.capstile.ledger.internal.tables.AlertTable;
import dev.capstile.ledger.internal.tables.ApprovalTable;
import dev.capstile.ledger.internal.tables.Batch;
import dev.capstile.ledger.internal.tables.ChargeTable;
import dev.capstile.ledger.internal.tables.ClaimTable;
import dev.capstile.ledger.internal.tables.GrantTable;
import dev.capstile.ledger.internal.tables.PassTable;
import dev.capstile.ledger.internal.tables.PinTable;
import dev.capstile.ledger.internal.tables.Table;
import dev.capstile.ledger.internal.tables.TokenTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** One caller's part of a commit. Its entries are held back, to be chained with all the others. */
record SqlTransaction(Instant now, Table table, List<Row> rows) implements Transaction {

  SqlTransaction(Batch batch) {
    this(batch.now(), new Table(batch), new ArrayList<>());
  }

  @Override
  public void append(Entry entry) {
    // Encoded at once, so that an entry with no JSON form fails its own work and no other.
    rows.add(Row.of(entry));
  }

  @Override
  public Claims claims() {
    return new ClaimTable(table);
  }

  @Override
  public TokenWriter tokens() {
    return new TokenTable(table.whole("tokens"));
  }

  @Override
  public PassWriter passes() {
    return new PassTable(table.whole("passes"));
  }

  @Override
  public PinRows pins() {
    return new PinTable(table.whole("pins"));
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
}
