package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.PinRow;
import dev.capstile.internal.store.PinRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The table {@code pins}. */
public record PinTable(SqlTable table) implements PinRows {

  @Override
  public List<PinRow> named(String server) {
    return table.list("SELECT * FROM pins WHERE server = ?", PinTable::row, server);
  }

  @Override
  public List<PinRow> at(String address) {
    return table.list(
        "SELECT * FROM pins WHERE address = ? ORDER BY server", PinTable::row, address);
  }

  @Override
  public void put(PinRow row) {
    remove(row);
    table.update(
        "INSERT INTO pins (server, address, configurations, accepted, waiting) VALUES (?, ?, ?, ?, ?)",
        row.server(),
        row.address(),
        Json.write(row.configurations()),
        row.accepted(),
        row.waiting());
  }

  @Override
  public void remove(PinRow row) {
    table.update("DELETE FROM pins WHERE server = ? AND address = ?", row.server(), row.address());
  }

  private static PinRow row(ResultSet row) throws SQLException {
    return new PinRow(
        SqlTable.text(row, "server"),
        SqlTable.text(row, "address"),
        List.of(Json.MAPPER.readValue(SqlTable.text(row, "configurations"), String[].class)),
        SqlTable.text(row, "accepted"),
        SqlTable.optionalText(row, "waiting"));
  }
}
