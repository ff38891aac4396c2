package dev.capstile.ledger.internal.postgres;

import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.answered;
import static dev.capstile.ledger.internal.sqlite.LedgerFixtures.callIds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.zaxxer.hikari.HikariDataSource;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.store.ChainHead;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.Ledgers;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.sqlite.LedgerFixtures;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("process")
class PostgresStoreTest extends NodesFixture {
  @Test
  void nodesThatStartTogetherMigrateOnceAndHoldAChainEach() {
    List<Store> nodes = together(4, i -> node());
    together(4, i -> nodes.get(i).journal().commit(LedgerFixtures.appending("call-" + i)));

    assertThat(heads()).hasSize(4).allMatch(head -> head.seq() == 1);
  }

  @Test
  void processesThatComeAndGoShareOneChain() {
    for (int i = 0; i < 3; i++) {
      try (Store command = node()) {
        command.journal().append(answered("call-" + i));
      }
    }

    assertThat(heads()).extracting(ChainHead::seq).containsExactly(3L);
  }

  @Test
  void aNewerSchemaIsRefusedAtTheStartAndByARunningNode() {
    Store running = node();
    PostgresCluster.edit(schema, "INSERT INTO capstile_migrations VALUES (99)");

    assertThatThrownBy(this::node).hasMessageContaining("newer than this program");
    assertThatThrownBy(() -> running.journal().append(answered("a")))
        .hasMessageContaining("newer than this program");
    PostgresCluster.edit(schema, "DELETE FROM capstile_migrations WHERE version = 99");
    assertThat(heads()).isEmpty();
  }

  @Test
  void commitsThatWouldNotBeDurableAreRefusedBeforeAnythingIsMade() {
    assertThatThrownBy(() -> PostgresStore.open(with("options", "-c synchronous_commit=off")))
        .hasMessageContaining("would not be durable");
    assertThat(PostgresStore.readers(schema).exists()).isFalse();
  }

  @Test
  void aMissingSchemaIsNamedAsTheCause() {
    assertThatThrownBy(() -> PostgresStore.open(with("currentSchema", "missing")))
        .hasMessageContaining("its schema does not exist");
  }

  @Test
  void aWrongPasswordIsInNoMessage() {
    assertThatThrownBy(() -> PostgresStore.open(with("password", "hunter2")))
        .hasMessageContaining("password authentication failed")
        .satisfies(
            e ->
                assertThat(
                        Stream.iterate(e, Objects::nonNull, Throwable::getCause)
                            .map(Throwable::toString))
                    .noneMatch(message -> message.contains("hunter2")));
    assertThat(with("password", "hunter2").toString()).doesNotContain("hunter2");
  }

  @Test
  void anApplicationsPoolGetsItsConnectionsBackAsTheyWere() throws SQLException {
    try (HikariDataSource pool = Connections.pool(Connections.direct(schema))) {
      try (Store store = (Store) Ledgers.open(pool)) {
        store.journal().append(answered("a"));
        assertThat(callIds(store)).containsExactly("a");
      }
      String state =
          "SELECT current_setting('enable_seqscan') || (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid())";
      try (var one = new Sql(pool.getConnection());
          var other = new Sql(pool.getConnection())) {
        for (Sql sql : List.of(one, other)) {
          assertThat(sql.one(state, row -> row.getString(1))).contains("on0");
        }
      }
    }
  }

  @Test
  void aNewLedgerLeavesAnApplicationsSchemaToTheApplication() throws SQLException {
    try (HikariDataSource pool = Connections.pool(Connections.direct(schema))) {
      try (Store store = (Store) Ledgers.open(pool)) {
        PostgresCluster.edit(
            schema, "CREATE TABLE charges (cents INT); INSERT INTO charges VALUES (5)");
        store.journal().append(answered("a"));
        assertThat(store.findTampering()).isEmpty();
      }
      try (var one = new Sql(pool.getConnection());
          var other = new Sql(pool.getConnection())) {
        for (Sql sql : List.of(one, other)) {
          assertThat(sql.list("SELECT cents FROM charges", row -> row.getInt(1)))
              .containsExactly(5);
        }
      }
    }

    assertThat(callIds(node())).containsExactly("a");
  }

  @Test
  void nodesThatStartTogetherBesideAnApplicationsTablesShareOneLedger() {
    PostgresCluster.edit(schema, "CREATE TABLE charges (cents INT)");
    List<Store> nodes = together(4, i -> node());
    together(4, i -> nodes.get(i).journal().commit(LedgerFixtures.appending("call-" + i)));

    assertThat(heads()).hasSize(4);
  }

  /** A user who may make no schema, and has these rights in the current one. */
  private StoreLocation.Postgres userWith(String rights) {
    String name = schema.parameters().get("currentSchema");
    PostgresCluster.edit(
        schema,
        "CREATE ROLE shop_%1$s LOGIN PASSWORD '%2$s'; GRANT %3$s ON SCHEMA %1$s TO shop_%1$s"
            .formatted(name, schema.parameters().get("password"), rights));
    return with("user", "shop_" + name);
  }

  @Test
  void aUserWhoMayMakeNoSchemaGetsTheLedgerInTheCurrentOne() {
    PostgresCluster.edit(schema, "CREATE TABLE orders (id INT)");
    try (Store store = (Store) Ledgers.open(Connections.direct(userWith("ALL")))) {
      store.journal().append(answered("a"));
    }

    assertThat(callIds(node())).containsExactly("a");
  }

  @ParameterizedTest
  @CsvSource({"ALL, another table has one of its names", "USAGE, may make no tables"})
  void aUserWhoMayMakeNoSchemaIsToldTheCommandThatHelps(String rights, String why) {
    PostgresCluster.edit(schema, "CREATE TABLE charges (cents INT)");
    var user = Connections.direct(userWith(rights));

    String message = catchThrowable(() -> Ledgers.open(user)).getMessage();
    assertThat(message).contains(why);
    PostgresCluster.edit(schema, message.substring(message.indexOf("CREATE SCHEMA")));

    try (Store store = (Store) Ledgers.open(user)) {
      store.journal().append(answered("a"));
      assertThat(callIds(store)).containsExactly("a");
    }
  }

  @Test
  void anApplicationFindsALedgerThatIsInItsOwnSchemaAlready() {
    node().journal().append(answered("a"));

    try (Store store = (Store) Ledgers.open(Connections.direct(schema))) {
      assertThat(callIds(store)).containsExactly("a");
    }
  }

  @Test
  void aNodeWhoseClockIsWrongGoesByTheDatabases() throws SQLException {
    Instant real = Instant.parse("2027-01-31T09:00:00Z");
    for (int hours : List.of(-3, 3)) {
      var time = new DatabaseTime(InstantSource.fixed(real.plus(Duration.ofHours(hours))));
      time.read(null, sql -> real);

      assertThat(time.instant()).isEqualTo(real);
    }
  }

  private List<ChainHead> heads() {
    return ((Verification.Intact) PostgresStore.readers(schema).audit().verify(List.of())).heads();
  }
}
