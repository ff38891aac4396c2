package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.SignInRow;
import dev.capstile.internal.store.SignInRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** The table {@code sign_ins}. */
public record SignInTable(SqlTable table) implements SignInRows {
  static final String BY_ID = "SELECT * FROM sign_ins WHERE id = ?";

  @Override
  public Optional<SignInRow> byId(String id) {
    return table.one(BY_ID, SignInTable::row, id);
  }

  @Override
  public void put(SignInRow row) {
    table.update("DELETE FROM sign_ins WHERE id = ? OR expires_at <= ?", row.id(), table.now());
    table.update(
        "INSERT INTO sign_ins (id, server, sealed, expires_at) VALUES (?, ?, ?, ?)",
        row.id(),
        row.server(),
        row.sealed(),
        row.expiresAt());
  }

  @Override
  public void remove(String id) {
    table.update("DELETE FROM sign_ins WHERE id = ?", id);
  }

  static SignInRow row(ResultSet row) throws SQLException {
    return new SignInRow(
        SqlTable.text(row, "id"),
        SqlTable.optionalText(row, "server"),
        SqlTable.text(row, "sealed"),
        SqlTable.optionalTime(row, "expires_at"));
  }
}
