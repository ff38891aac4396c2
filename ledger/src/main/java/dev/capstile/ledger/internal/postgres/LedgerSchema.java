package dev.capstile.ledger.internal.postgres;

import dev.capstile.ledger.internal.sql.Migrations;
import dev.capstile.ledger.internal.sql.Sql;
import java.sql.SQLException;
import java.util.Map;

/**
 * Finds the schema that holds the ledger. That is the connection's current one, or else one beside
 * it, where the ledger's tables cannot collide with an application's, such as {@code
 * public_capstile}. Plain {@code capstile} would come first in the search path of a user of that
 * name.
 */
final class LedgerSchema {
  /** Where a ledger is made if neither schema has one. */
  enum Placement {
    /** For an application's connections, whose schema it may yet fill. */
    BESIDE,
    /** For a URL, which may name a schema that was made for the ledger. */
    CURRENT_IF_EMPTY
  }

  /** PostgreSQL cuts a name at 63 bytes, and the cast does the same. */
  private static final String BESIDE = "CAST(left(current_schema(), 54) || '_capstile' AS name)";

  private static final String ENTER =
      """
      SELECT set_config('search_path', quote_ident(schemaname), ?) FROM pg_tables
      WHERE schemaname = %s AND tablename = '%s'"""
          .formatted(BESIDE, Migrations.TABLE);

  /** A user who may make no schema gets the current one, as in version 0.1.0. */
  private static final String CHOOSE =
      """
      SELECT quote_ident(beside), n.oid IS NOT NULL FROM (SELECT %s AS beside) AS names
      LEFT JOIN pg_namespace n ON nspname = beside
      WHERE CASE WHEN n.oid IS NULL THEN has_database_privilege(current_database(), 'CREATE')
          ELSE has_schema_privilege(n.oid, 'CREATE') END
        AND (? OR n.oid IS NOT NULL OR EXISTS (SELECT 1 FROM pg_tables WHERE schemaname = current_schema()))"""
          .formatted(BESIDE);

  private static final String ADVICE =
      "SELECT 'CREATE SCHEMA ' || quote_ident(%s) || ' AUTHORIZATION ' || quote_ident(current_user)"
          .formatted(BESIDE);

  private LedgerSchema() {}

  /** Makes the ledger's schema the current one for this session. False if there is no ledger. */
  static boolean enter(Sql sql) throws SQLException {
    return enter(sql, false);
  }

  /** The same, until the transaction ends. */
  static boolean enterForTransaction(Sql sql) throws SQLException {
    return enter(sql, true);
  }

  private static boolean enter(Sql sql, boolean local) throws SQLException {
    return PostgresDialect.version(sql) > 0
        || (sql.one(ENTER, row -> true, local).isPresent() && PostgresDialect.version(sql) > 0);
  }

  /** Makes a new ledger. The caller holds a lock that keeps other nodes from doing the same. */
  static void create(Sql sql, Placement placement) throws SQLException {
    for (var beside :
        sql.list(
            CHOOSE,
            row -> Map.entry(row.getString(1), row.getBoolean(2)),
            placement == Placement.BESIDE)) {
      if (!beside.getValue()) {
        sql.script("CREATE SCHEMA " + beside.getKey());
      }
      sql.script("SET search_path = " + beside.getKey());
    }
    String advice = sql.list(ADVICE, row -> row.getString(1)).getFirst();
    try {
      PostgresDialect.migrate(sql, Migrations.LATEST);
    } catch (SQLException e) {
      String obstacle =
          switch (String.valueOf(e.getSQLState())) {
            case "42P07", "42710" -> "another table has one of its names";
            case "42501" -> "this user may make no tables";
            default -> throw e;
          };
      throw new SQLException(
          "%s, so it needs a schema of its own; have an administrator run: %s"
              .formatted(obstacle, advice),
          e);
    }
  }
}
