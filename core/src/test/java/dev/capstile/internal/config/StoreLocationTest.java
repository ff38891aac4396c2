package dev.capstile.internal.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreLocationTest {
  @TempDir Path folder;

  @Test
  void aUrlsParametersAreKeptApartFromWhatIsShown() throws IOException {
    var location =
        (StoreLocation.Postgres)
            read(" JDBC:postgresql://db:5432,[::1]/gate?user=a&password=p%26=w&ssl ");

    assertThat(location).hasToString("jdbc:postgresql://db:5432,[::1]/gate");
    assertThat(location.parameters()).isEqualTo(Map.of("user", "a", "password", "p&=w", "ssl", ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://me:hunter2/gate",
        "postgres://me:hunter2@db",
        "postgres://me:1/hunter2?x@db/gate",
        "postgres://me:hunter2%zz@db/gate",
        "me:hunter2@db/gate",
        "mysql://me:hunter2@db/gate",
        "sqlite:ledger.db",
        "sqlite:///ledger.db",
        "file:ledger.db",
        "db.internal:5432/gate",
        "host=db dbname=gate",
        ":memory:",
        "postgres",
        "DATABASE_URL",
        "{DATABASE_URL}",
        "{{ .Values.database }}",
        "<database-url>",
        "jdbc:postgresql://db?password=hunter2",
        "jdbc:postgresql://db/gate;password=hunter2",
        "jdbc:postgresql://db/gate?password=hunter2%zz",
        "jdbc:mysql://db/gate?password=hunter2",
        "host=db password=hunter2"
      })
  void aMalformedUrlIsRefusedWithoutBeingQuoted(String url) {
    assertThatThrownBy(() -> read(url))
        .hasMessageContaining("capstile.yaml:2")
        .hasMessageContaining("'store'")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @ParameterizedTest
  @ValueSource(strings = {"hunter2?", "a?hunter2?b=", "hunter2%"})
  void aPasswordThatNeedsEscapesIsNamedAsTheCause(String password) {
    assertThatThrownBy(() -> read("postgres://me:" + password + "@db/gate?sslmode=verify-full"))
        .hasMessageContaining("write % as %25, ? as %3F")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "postgresql", "jdbc:postgresql", "postgresql+psycopg"})
  void aUserAndPasswordBeforeTheHostAreKeptApartToo(String scheme) throws IOException {
    var location =
        (StoreLocation.Postgres) read(scheme + "://me:a+b/c@d%3F@db:5432/gate?connect_timeout=5");

    assertThat(location).hasToString("jdbc:postgresql://db:5432/gate");
    assertThat(location.parameters())
        .isEqualTo(Map.of("user", "me", "password", "a+b/c@d?", "connectTimeout", "5"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"$DATABASE_URL", "$db", "%DATABASE_URL%", "{{db}}", "$HOME/ledger.db"})
  void aVariableInAnotherSpellingNamesNoFile(String store) {
    assertThatThrownBy(() -> read(store))
        .hasMessageContaining("capstile.yaml:2")
        .hasMessageContaining("write ${");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ledger.db", "./postgres", "data/2027-01-31T09:00.db", "me@work/ledger"})
  void aPathIsAFile(String store) throws IOException {
    assertThat(read(store)).isEqualTo(new StoreLocation.Sqlite(folder.resolve(store).normalize()));
  }

  private StoreLocation read(String store) throws IOException {
    Path file =
        Files.writeString(folder.resolve("capstile.yaml"), "version: 1\nstore: '" + store + "'");
    return ConfigurationFile.load(file, name -> null).store();
  }
}
