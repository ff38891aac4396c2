package dev.capstile.ledger.internal.sqlite;

import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.answered;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.callIds;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.edit;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.open;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.reader;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.internal.sql.Migrations;
import dev.capstile.ledger.internal.sql.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteFileTest {
  @TempDir Path folder;

  @Test
  void whatIsCreatedIsPrivateToItsOwner() throws IOException {
    Path home = folder.resolve("new");
    try (Store store = open(home.resolve("ledger.db"))) {
      store.journal().append(answered("a"));
      store.audit().sign((Verification.Intact) store.audit().verify(List.of()));

      assertThat(mode(home)).isEqualTo("rwx------");
      assertThat(home.toFile().list()).hasSize(7).contains(".gitignore");
      for (String suffix : List.of("", "-wal", "-shm", "-lock", "-key", "-hash-key")) {
        assertThat(mode(home.resolve("ledger.db" + suffix))).as(suffix).isEqualTo("rw-------");
      }
    }
  }

  /** No test can cut the power, and a killed process loses nothing even without a sync. */
  @Test
  void everyCommitIsSyncedThroughTheDrivesCache() throws SQLException {
    Path file = record(folder.resolve("ledger.db"), "a");
    try (var writer = SqliteWriter.open(new SqliteFile(file), SqliteStore.BUSY_TIMEOUT)) {
      int full = 2;
      assertThat(pragma(writer, "synchronous")).isGreaterThanOrEqualTo(full);
      assertThat(pragma(writer, "fullfsync")).isOne();
    }
  }

  private static int pragma(SqliteWriter writer, String name) {
    return writer.commit(sql -> sql.one("PRAGMA " + name, row -> row.getInt(1)).orElseThrow());
  }

  @Test
  void aNewerLedgerIsRefusedUntouchedAlsoByAProcessThatHasItOpen() throws Exception {
    Path file = folder.resolve("ledger.db");
    Path crashed = Files.createDirectory(folder.resolve("crashed")).resolve("ledger.db");
    try (Store store = open(file)) {
      edit(file, "INSERT INTO capstile_migrations VALUES (" + (Migrations.LATEST + 1) + ")");
      assertThatThrownBy(() -> store.journal().append(answered("a"))).hasMessageContaining("newer");
      Files.copy(file, crashed);
      Files.copy(Path.of(file + "-wal"), Path.of(crashed + "-wal"));
    }
    assertRefusedUntouched(file, "newer than this program");

    byte[] database = Files.readAllBytes(crashed);
    byte[] log = Files.readAllBytes(Path.of(crashed + "-wal"));
    assertThatThrownBy(() -> open(crashed)).hasMessageContaining("newer");
    assertThat(crashed).hasBinaryContent(database);
    assertThat(Path.of(crashed + "-wal")).hasBinaryContent(log);
  }

  @Test
  void aForeignFileIsRefusedUntouched() throws Exception {
    edit(folder.resolve("shop.db"), "CREATE TABLE entries (id)");
    assertRefusedUntouched(folder.resolve("shop.db"), "not a Capstile ledger");
    edit(folder.resolve("billing.db"), "CREATE TABLE charges (cents)");
    assertRefusedUntouched(folder.resolve("billing.db"), "needs a file of its own");
    assertRefusedUntouched(Files.writeString(folder.resolve("notes"), "milk\n"), "not a database");
  }

  @Test
  void aPathThatCannotBeWrittenIsRefused() throws IOException {
    Path belowAFile = Files.createFile(folder.resolve("file")).resolve("ledger.db");
    assertThatThrownBy(() -> open(belowAFile)).isInstanceOf(StoreException.class);
    assertThatThrownBy(() -> open(folder)).isInstanceOf(StoreException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"max_page_count = 1/max_page_count = 9999", "query_only = 1/query_only = 0"})
  void aFullOrUnwritableLedgerRefusesCommitsAndRecoversByItself(String pragmas) {
    var file = new SqliteFile(folder.resolve("ledger.db"));
    var writer = SqliteWriter.open(file, SqliteStore.BUSY_TIMEOUT);
    try (Store store = SqliteStore.open(file, writer, Clock.systemUTC())) {
      store.journal().append(answered("before"));
      Sql connection = writer.commit(sql -> sql);
      pragma(connection, pragmas.split("/", 2)[0]);
      for (int attempt = 0; attempt < 2; attempt++) {
        assertThatThrownBy(() -> store.journal().append(answered("x".repeat(9000))))
            .isInstanceOf(StoreException.class)
            .hasMessageContainingAll("cannot write the ledger", "SQLITE_");
      }
      pragma(connection, pragmas.split("/", 2)[1]);
      store.journal().append(answered("after"));

      assertThat(callIds(store)).containsExactly("before", "after");
      assertThat(store.findTampering()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ledger.db", "ledger.db-wal"})
  void aDeletedFileIsNoticed(String name) throws IOException {
    try (Store store = open(folder.resolve("ledger.db"))) {
      Files.delete(folder.resolve(name));
      assertThatThrownBy(() -> store.journal().append(answered("a")))
          .hasMessageContaining(name + " was deleted or replaced");
    }
  }

  @Test
  void aReplacedLedgerIsNoticedAndLeftAlone() throws IOException {
    Path file = folder.resolve("ledger.db");
    Path other = record(folder.resolve("other.db"), "theirs");
    byte[] theirs = Files.readAllBytes(other);
    try (Store store = open(file)) {
      Files.delete(file);
      Files.move(other, file);
      assertThatThrownBy(() -> store.journal().append(answered("ours")))
          .hasMessageContaining("deleted or replaced");
    }
    assertThat(file).hasBinaryContent(theirs);
  }

  private void assertRefusedUntouched(Path file, String why) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    String[] names = folder.toFile().list();
    assertThatThrownBy(() -> open(file)).hasMessageContaining(why);
    assertThatThrownBy(() -> reader(file).verify(List.of())).hasMessageContaining(why);
    assertThat(file).hasBinaryContent(bytes);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(names);
  }

  private static void pragma(Sql connection, String setting) {
    try {
      connection.script("PRAGMA " + setting);
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
