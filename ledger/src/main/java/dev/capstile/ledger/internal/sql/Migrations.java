package dev.capstile.ledger.internal.sql;

import dev.capstile.internal.text.ResourceText;
import java.sql.SQLException;
import java.util.function.UnaryOperator;

/** Applies the numbered scripts beside this class, {@code migration-1.sql} and onward. */
public final class Migrations {
  /** The number of the last script. */
  public static final int LATEST = 2;

  /** Has a row for each script that was applied. A database without it is not a ledger. */
  public static final String TABLE = "capstile_migrations";

  private Migrations() {}

  /**
   * The number of the last script applied to a ledger.
   *
   * @throws SQLException if this program does not know that script
   */
  public static int version(Sql sql) throws SQLException {
    int version = sql.one("SELECT MAX(version) FROM " + TABLE, row -> row.getInt(1)).orElseThrow();
    if (version > LATEST) {
      throw new SQLException(
          "it is newer than this program (schema %d, not %d); upgrade Capstile"
              .formatted(version, LATEST));
    }
    return version;
  }

  /**
   * The last script that a ledger's tables are verified against. Reading migrates nothing, so a
   * ledger or backup that an earlier release wrote is held to that release's schema.
   */
  public static int modelVersion(Sql sql) throws SQLException {
    return Math.max(1, version(sql));
  }

  /** Applies the missing scripts, within a transaction that excludes other writers. */
  public static int apply(Sql sql) throws SQLException {
    return apply(sql, LATEST, UnaryOperator.identity());
  }

  /**
   * Applies the missing scripts up to number {@code last}.
   *
   * @param respell adapts a script to a database that spells some things unlike SQLite
   */
  public static int apply(Sql sql, int last, UnaryOperator<String> respell) throws SQLException {
    sql.script("CREATE TABLE IF NOT EXISTS " + TABLE + " (version INTEGER NOT NULL PRIMARY KEY)");
    for (int next = version(sql) + 1; next <= last; next++) {
      sql.script(respell.apply(ResourceText.of(Migrations.class, "migration-" + next + ".sql")));
      sql.update("INSERT INTO " + TABLE + " (version) VALUES (?)", next);
    }
    return last;
  }
}
