package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.Grant;
import dev.capstile.internal.store.GrantWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** The table {@code grants}. */
public record GrantTable(SqlTable table) implements GrantWriter {

  @Override
  public Optional<Grant> byId(String id) {
    return table.one("SELECT * FROM grants WHERE grant_id = ?", GrantTable::grant, id);
  }

  @Override
  public void add(Grant grant) {
    table.update(
        """
        INSERT INTO grants (grant_id, agent_id, cap, base, why, created_by, created_at, expires_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        """,
        grant.id(),
        grant.agentId(),
        grant.cap(),
        grant.base(),
        grant.why(),
        grant.created().by(),
        grant.created().at(),
        grant.expiresAt());
  }

  @Override
  public void revoke(String id, ChangedBy change) {
    table.update(
        "UPDATE grants SET revoked_by = ?, revoked_at = ? WHERE grant_id = ?",
        change.by(),
        change.at(),
        id);
  }

  static Grant grant(ResultSet row) throws SQLException {
    return new Grant(
        SqlTable.text(row, "grant_id"),
        SqlTable.text(row, "agent_id"),
        SqlTable.text(row, "cap"),
        SqlTable.text(row, "base"),
        SqlTable.optionalText(row, "why"),
        SqlTable.created(row),
        SqlTable.time(row, "expires_at"),
        SqlTable.revoked(row));
  }
}
