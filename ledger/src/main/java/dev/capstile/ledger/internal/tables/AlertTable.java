package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.AlertRows;
import dev.capstile.internal.store.NewEntries;
import dev.capstile.internal.store.QueuedAlert;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tables {@code alerts}, {@code alert_turns} and {@code alert_cursors}. */
public record AlertTable(SqlTable table) implements AlertRows {

  @Override
  public boolean advance(NewEntries newEntries, String alertState) {
    String take = "UPDATE alert_turns SET turn = turn + 1, memory = ? WHERE turn = ?";
    if (table.update(take, alertState, newEntries.version()) == 0) {
      return false;
    }
    String move =
        """
        INSERT INTO alert_cursors (chain, seq) VALUES (?, ?)
        ON CONFLICT (chain) DO UPDATE SET seq = excluded.seq
        """;
    newEntries.cursors().forEach(cursor -> table.update(move, cursor.chain(), cursor.seq()));
    return true;
  }

  @Override
  public void add(String id, String webhook, String alert) {
    table.update(
        """
        INSERT INTO alerts (id, webhook, alert, state, attempts, due_at)
        VALUES (?, ?, ?, 'queued', 0, ?)
        """,
        id,
        webhook,
        alert,
        table.now());
  }

  @Override
  public void trim(String webhook, int keep) {
    String allButNewest =
        """
        WHERE webhook = ? AND %1$s AND id NOT IN
          (SELECT id FROM alerts WHERE webhook = ? AND %1$s ORDER BY id DESC LIMIT ?)
        """;
    table.update(
        "UPDATE alerts SET state = 'failed', error = 'dropped from a full queue' "
            + allButNewest.formatted("state = 'queued'"),
        webhook,
        webhook,
        keep);
    table.update(
        "DELETE FROM alerts " + allButNewest.formatted("state <> 'queued'"),
        webhook,
        webhook,
        keep);
  }

  @Override
  public Optional<QueuedAlert> claim(String webhook, Instant until) {
    // Of two transactions that find the same row, the second one's update no longer matches it.
    String claim =
        """
        UPDATE alerts SET attempts = attempts + 1, due_at = ?
        WHERE state = 'queued' AND due_at <= ? AND id = ?
        """;
    String due =
        """
        SELECT id FROM alerts WHERE webhook = ? AND state = 'queued' AND due_at <= ?
        ORDER BY due_at, id LIMIT 1
        """;
    return table
        .one(due, row -> SqlTable.text(row, "id"), webhook, table.now())
        .filter(id -> table.update(claim, until, table.now(), id) == 1)
        .flatMap(id -> table.one("SELECT * FROM alerts WHERE id = ?", AlertTable::alert, id));
  }

  @Override
  public void finish(
      QueuedAlert claimed, QueuedAlert.State state, Instant dueAt, @Nullable String error) {
    table.update(
        """
        UPDATE alerts SET state = ?, due_at = ?, error = ?
        WHERE id = ? AND attempts = ? AND state = 'queued'
        """,
        state.code(),
        dueAt,
        error,
        claimed.id(),
        claimed.attempts());
  }

  static QueuedAlert alert(ResultSet row) throws SQLException {
    return new QueuedAlert(
        SqlTable.text(row, "id"),
        SqlTable.text(row, "webhook"),
        SqlTable.text(row, "alert"),
        QueuedAlert.State.valueOf(SqlTable.text(row, "state").toUpperCase(Locale.ROOT)),
        row.getInt("attempts"),
        SqlTable.time(row, "due_at"),
        SqlTable.optionalText(row, "error"));
  }
}
