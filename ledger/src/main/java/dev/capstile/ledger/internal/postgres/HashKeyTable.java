package dev.capstile.ledger.internal.postgres;

import dev.capstile.internal.json.JsonHash;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;

/**
 * The key with which a PostgreSQL ledger hashes arguments. Nodes share nothing but the database.
 */
final class HashKeyTable {
  private HashKeyTable() {}

  /** The key; the first node to ask makes it. */
  static String readOrCreate(Sql sql) throws SQLException {
    putIfAbsent(sql, JsonHash.newKey());
    return sql.list("SELECT secret FROM hash_keys", row -> row.getString(1)).getFirst();
  }

  static void putIfAbsent(Sql sql, String key) throws SQLException {
    sql.update("INSERT INTO hash_keys (id, secret) VALUES (1, ?) ON CONFLICT DO NOTHING", key);
  }
}
