package dev.capstile.springboot.internal;

import static java.util.Objects.requireNonNull;

import dev.capstile.audit.Ledger;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.ledger.Ledgers;
import dev.capstile.ledger.internal.open.Stores;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.util.ClassUtils;

/** Chooses the application's ledger, and opens it. */
final class ApplicationLedger {
  private static final System.Logger LOG = System.getLogger(ApplicationLedger.class.getName());

  private ApplicationLedger() {}

  /**
   * A database that is down stops the start. Falling back to a file would forget every key.
   *
   * @param sqliteFile the property {@code capstile.ledger}, if it is set
   */
  static Ledger open(
      @Nullable String sqliteFile, ConfigurationFile policy, ObjectProvider<DataSource> databases)
      throws SQLException {
    if (sqliteFile == null && policy.root().find("store").isEmpty()) {
      DataSource database = databases.getIfAvailable();
      if (database != null && isPostgres(database)) {
        LOG.log(Level.INFO, "Capstile's ledger is in the application's PostgreSQL database");
        boolean mayBeProxy =
            ClassUtils.isPresent(
                "org.springframework.jdbc.datasource.DataSourceUtils",
                ApplicationLedger.class.getClassLoader());
        return Ledgers.open(mayBeProxy ? Proxies.outsideTransactions(database) : database);
      }
    }
    StoreLocation location =
        sqliteFile == null
            ? policy.store()
            : new StoreLocation.Sqlite(Path.of(sqliteFile).toAbsolutePath());
    LOG.log(Level.INFO, () -> "Capstile's ledger is " + location);
    return Stores.open(location);
  }

  private static boolean isPostgres(DataSource database) throws SQLException {
    try (Connection connection = database.getConnection()) {
      return connection.getMetaData().getDatabaseProductName().equals("PostgreSQL");
    }
  }

  /** Apart, since an application need not have Spring's JDBC module. */
  private static final class Proxies {
    /** On a transaction's own connection, the ledger's reads would roll that transaction back. */
    static DataSource outsideTransactions(DataSource database) throws SQLException {
      return database.isWrapperFor(TransactionAwareDataSourceProxy.class)
          ? requireNonNull(
              database.unwrap(TransactionAwareDataSourceProxy.class).getTargetDataSource())
          : database;
    }
  }
}
