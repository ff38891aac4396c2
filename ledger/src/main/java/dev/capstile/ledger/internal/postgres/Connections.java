package dev.capstile.ledger.internal.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.util.DriverDataSource;
import dev.capstile.internal.config.StoreLocation;
import java.time.Duration;
import java.util.Properties;
import javax.sql.DataSource;

/** Connects by URL. Only this needs the optional libraries. */
final class Connections {
  /** Verifying takes nine at once; logins and the console share the rest. */
  private static final int POOL_SIZE = 12;

  /** Many times what a login takes on a busy server, and short beside a caller's patience. */
  private static final Duration TIMEOUT = Duration.ofSeconds(3);

  /** Any server but the primary may not know yet that a token or a grant was revoked. */
  private static final String REQUIRE_PRIMARY =
      """
      DO $$ BEGIN
        IF current_setting('transaction_read_only') = 'on' THEN RAISE 'not the primary'; END IF;
      END $$""";

  private Connections() {}

  /** Makes a new connection each time. */
  static DataSource direct(StoreLocation.Postgres location) {
    var properties = new Properties();
    properties.setProperty("ApplicationName", "capstile");
    properties.setProperty("connectTimeout", "" + TIMEOUT.toSeconds());
    properties.setProperty("socketTimeout", "" + TIMEOUT.multipliedBy(2).toSeconds());
    properties.setProperty("tcpKeepAlive", "true");
    properties.setProperty("reWriteBatchedInserts", "true");
    properties.setProperty("defaultRowFetchSize", "1000");
    properties.setProperty("logServerErrorDetail", "false");
    if (location.url().contains(",")) {
      // Of several servers, the driver would take the first that answers, even a standby.
      properties.setProperty("targetServerType", "preferPrimary");
      properties.setProperty("hostRecheckSeconds", "1");
    }
    // Apart from the URL, which the driver quotes in its messages and its log.
    properties.putAll(location.parameters());
    return new DriverDataSource(location.url(), "org.postgresql.Driver", properties, null, null);
  }

  /** Keeps some of these connections open, until it is closed. */
  static HikariDataSource pool(DataSource direct) {
    var config = new HikariConfig();
    config.setDataSource(direct);
    config.setPoolName("capstile-readers");
    config.setMaximumPoolSize(POOL_SIZE);
    config.setMinimumIdle(0);
    config.setConnectionInitSql(REQUIRE_PRIMARY);
    config.setConnectionTestQuery(REQUIRE_PRIMARY);
    config.setIdleTimeout(Duration.ofMinutes(1).toMillis());
    // A connection that is never idle is never tested.
    config.setMaxLifetime(Duration.ofMinutes(2).toMillis());
    config.setInitializationFailTimeout(-1);
    config.setConnectionTimeout(TIMEOUT.toMillis());
    config.setValidationTimeout(TIMEOUT.dividedBy(3).toMillis());
    return new HikariDataSource(config);
  }
}
