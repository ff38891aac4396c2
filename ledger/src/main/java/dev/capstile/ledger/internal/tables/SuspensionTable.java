package dev.capstile.ledger.internal.tables;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.store.Suspension;
import dev.capstile.internal.store.SuspensionRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The table {@code suspensions}. */
public record SuspensionTable(SqlTable table) implements SuspensionRows {
  static final String ALL = "SELECT * FROM suspensions ORDER BY created_at, agent_id, actor_id";

  private static final String EVERY_ACTOR = "";

  @Override
  public List<Suspension> all() {
    return table.list(ALL, SuspensionTable::suspension);
  }

  @Override
  public void add(Suspension suspension) {
    table.update(
        """
        INSERT INTO suspensions (agent_id, actor_id, why, created_by, created_at)
        VALUES (?, ?, ?, ?, ?)
        """,
        suspension.agentId(),
        requireNonNullElse(suspension.actorId(), EVERY_ACTOR),
        suspension.why(),
        suspension.created().by(),
        suspension.created().at());
  }

  @Override
  public void remove(Suspension suspension) {
    table.update(
        "DELETE FROM suspensions WHERE agent_id = ? AND actor_id = ?",
        suspension.agentId(),
        requireNonNullElse(suspension.actorId(), EVERY_ACTOR));
  }

  static Suspension suspension(ResultSet row) throws SQLException {
    String actor = SqlTable.text(row, "actor_id");
    return new Suspension(
        SqlTable.text(row, "agent_id"),
        actor.equals(EVERY_ACTOR) ? null : actor,
        SqlTable.optionalText(row, "why"),
        SqlTable.created(row));
  }
}
