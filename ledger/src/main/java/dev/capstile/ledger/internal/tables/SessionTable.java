package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.LockKey;
import dev.capstile.internal.store.SessionReader;
import dev.capstile.internal.store.SessionRow;
import dev.capstile.internal.store.SessionRows;
import dev.capstile.ledger.internal.sql.Migrations;
import dev.capstile.ledger.internal.sql.Snapshots;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** The table {@code sessions}. Each row has a lock of its own. */
public record SessionTable(SqlTable table) implements SessionRows {
  /** Rows erased in one commit: a few milliseconds of work, so that calls are not held up. */
  private static final int BATCH = 200;

  private static final String SELECT = "SELECT * FROM sessions WHERE id = ?";

  /** Reads from snapshots. A ledger that is missing, or not yet migrated, has no sessions. */
  public static SessionReader reader(Snapshots snapshots) {
    return id ->
        snapshots
            .read(
                sql ->
                    Migrations.version(sql) < 2
                        ? Optional.<SessionRow>empty()
                        : sql.one(SELECT, SessionTable::row, id))
            .flatMap(found -> found);
  }

  @Override
  public Optional<SessionRow> byId(String id) {
    table.lock(LockKey.Kind.SESSION.of(id));
    return table.one(SELECT, SessionTable::row, id);
  }

  @Override
  public void put(SessionRow row) {
    SessionRow.Reading untrusted = row.untrusted();
    table.lock(LockKey.Kind.SESSION.of(row.id()));
    table.updateLater(
        row.id(),
        """
        INSERT INTO sessions (id, ends_at, untrusted_tool, untrusted_call, untrusted_at, private_tool,
          prompts, known, written) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET ends_at = excluded.ends_at,
          untrusted_tool = excluded.untrusted_tool, untrusted_call = excluded.untrusted_call,
          untrusted_at = excluded.untrusted_at, private_tool = excluded.private_tool,
          prompts = excluded.prompts, known = excluded.known, written = excluded.written
        """,
        row.id(),
        row.endsAt(),
        untrusted == null ? null : untrusted.tool(),
        untrusted == null ? null : untrusted.callId(),
        untrusted == null ? null : untrusted.at(),
        row.privateTool(),
        row.prompts(),
        row.known(),
        row.written());
  }

  @Override
  public boolean eraseExpired() {
    List<String> ended =
        table.listLocked(
            LockKey.Kind.SESSION::of,
            "SELECT id FROM sessions WHERE ends_at <= ? ORDER BY ends_at LIMIT " + BATCH,
            row -> SqlTable.text(row, "id"),
            table.now());
    ended.forEach(id -> table.updateLater(id, "DELETE FROM sessions WHERE id = ?", id));
    return ended.size() == BATCH;
  }

  private static SessionRow row(ResultSet row) throws SQLException {
    String tool = SqlTable.optionalText(row, "untrusted_tool");
    return new SessionRow(
        SqlTable.text(row, "id"),
        tool == null
            ? null
            : new SessionRow.Reading(
                tool, SqlTable.text(row, "untrusted_call"), SqlTable.time(row, "untrusted_at")),
        SqlTable.optionalText(row, "private_tool"),
        SqlTable.text(row, "prompts"),
        SqlTable.text(row, "known"),
        SqlTable.text(row, "written"),
        SqlTable.time(row, "ends_at"));
  }
}
