package dev.capstile.pipeline.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.Agent;
import dev.capstile.Harness;
import dev.capstile.Rule;
import dev.capstile.Tool;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.PinRow;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Verification;
import dev.capstile.ledger.Ledgers;
import dev.capstile.ledger.internal.postgres.NodesFixture;
import dev.capstile.ledger.internal.postgres.PostgresCluster;
import dev.capstile.ledger.internal.postgres.PostgresCopy;
import dev.capstile.ledger.internal.postgres.PostgresStore;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.sqlite.LedgerFixtures;
import dev.capstile.service.token.AgentTokens;
import dev.capstile.service.token.CredentialOperations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A SQLite ledger that moves to PostgreSQL. */
@Tag("process")
class PostgresCopyTest extends NodesFixture {
  private static final Agent AGENT =
      Agent.named("clerk")
          .allow(Rule.of("bank.pay on account:*").limit("2 per day for each resource"))
          .ask("bank.pay on account:large");

  private Path file;
  private Store old;

  @BeforeEach
  void openFile() {
    file = folder.resolve("ledger.db");
    old = closedLater((Store) Ledgers.open(file));
  }

  @Test
  void keysDoubtsLimitsApprovalsAndTokensHoldAfterTheMove() {
    var terms = new AgentTokens.Terms(Identity.of("clerk"), Duration.ofHours(1), null);
    String token =
        new CredentialOperations(old.journal())
            .createToken(new Operator("operator"), terms)
            .token()
            .id();
    Tool dropped =
        pay(
            () -> {
              throw new IllegalStateException("the line dropped");
            });
    assertThat(run(old, pay(() -> {}), "a", "1")).isEqualTo("success");
    assertThat(run(old, dropped, "b", "2")).isEqualTo("unknown");
    assertThat(run(old, pay(() -> {}), "large", "3")).isEqualTo("pending");
    var inbox = new ApprovalInbox(old.journal());
    inbox.answer(inbox.pending().getFirst().id(), new Approval.Answer(true, "boss", null));

    copy(schema);

    Store moved = node();
    assertThat(run(moved, pay(() -> {}), "a", "1")).isEqualTo("replayed");
    assertThat(run(moved, pay(() -> {}), "b", "2")).isEqualTo("unknown");
    assertThat(run(moved, pay(() -> {}), "large", "3")).isEqualTo("success");
    assertThat(run(moved, pay(() -> {}), "a", "4")).isEqualTo("success");
    assertThat(run(moved, pay(() -> {}), "a", "5")).isEqualTo("limit_reached");
    assertThat(paid).containsExactly("a", "b", "large", "a");
    assertThat(
            new CredentialOperations(moved.journal()).revokeToken(new Operator("operator"), token))
        .isPresent();
    assertThat(moved.findTampering()).isEmpty();
  }

  @Test
  void pinsHoldAfterTheMove() {
    var row = new PinRow("fs", "a1", List.of("capstile.yaml"), "{\"tools\":{}}", null);
    old.journal().run(ledger -> ledger.pins().put(row));

    copy(schema);

    List<PinRow> moved = node().journal().commit(ledger -> ledger.pins().named("fs"));
    assertThat(moved).containsExactly(row);
  }

  @Test
  void earlierCheckpointsAndArchivesStillVerifyBesideNewOnes() {
    Path archive = folder.resolve("old.jsonl");
    old.journal().append(LedgerFixtures.answered("pruned"));
    Map<String, Object> first = checkpoint(old.audit());
    old.audit().export(Instant.now().plus(Duration.ofDays(1)), archive, ProgressListener.NONE);
    old.prune(archive, "operator", false, ProgressListener.NONE);
    // More than one batch, with text that PostgreSQL could not hold as it is.
    old.journal()
        .run(
            ledger ->
                IntStream.range(0, 1100)
                    .forEach(i -> ledger.append(LedgerFixtures.answered("\0\uD800é'" + i))));
    Map<String, Object> second = checkpoint(old.audit());

    assertThat(copy(schema)).isEqualTo(old.audit().verify(List.of()));

    Store moved = node();
    moved.journal().append(LedgerFixtures.answered("later"));
    var kept = List.of(first, second, checkpoint(moved.audit()));
    assertThat(moved.audit().verify(kept, List.of(archive), ProgressListener.NONE))
        .isInstanceOfSatisfying(
            Verification.Intact.class, intact -> assertThat(intact.archived()).isOne());
  }

  @Test
  void aGateThatWasLeftRunningWritesNothingAfterTheMove() {
    copy(schema);

    assertThat(run(old, pay(() -> {}), "a", "1")).isEqualTo("store_unavailable");
    assertThat(paid).isEmpty();
    assertThatThrownBy(() -> Ledgers.open(file)).hasMessageContaining("retired");
    assertThatThrownBy(() -> copy(PostgresCluster.newSchema(folder)))
        .hasMessageContaining("retired");
  }

  @Test
  void aCopyThatWasCutOffAfterRetiringTheFileIsRunAgain() throws SQLException {
    assertThat(run(old, pay(() -> {}), "a", "1")).isEqualTo("success");
    copy(schema);
    // What a commit that never arrived leaves behind.
    var login = new Properties();
    login.putAll(schema.parameters());
    try (var sql = new Sql(DriverManager.getConnection(schema.url(), login))) {
      String name = sql.list("SELECT current_schema()", row -> row.getString(1)).getFirst();
      sql.script("DROP SCHEMA %1$s CASCADE; CREATE SCHEMA %1$s".formatted(name));
    }

    copy(schema);

    assertThat(run(node(), pay(() -> {}), "a", "1")).isEqualTo("replayed");
    assertThatThrownBy(() -> copy(schema)).hasMessageContaining("not empty");
    assertThatThrownBy(() -> Ledgers.open(file)).hasMessageContaining("retired");
  }

  @Test
  void aLedgerWithARunningCallIsNotMoved() {
    Tool meanwhile =
        pay(() -> assertThatThrownBy(() -> copy(schema)).hasMessageContaining("a call is running"));

    assertThat(run(old, meanwhile, "a", "1")).isEqualTo("success");
    assertNothingMoved();
  }

  @Test
  void aTargetThatHoldsALedgerIsRefusedWithoutItsPassword() {
    node().journal().append(LedgerFixtures.answered("theirs"));

    assertThatThrownBy(() -> copy(schema))
        .hasMessageContaining("not empty")
        .hasMessageNotContaining(schema.parameters().get("password"));
    assertThat(LedgerFixtures.callIds(node())).containsExactly("theirs");
    old.journal().append(LedgerFixtures.answered("goes on"));
  }

  @Test
  void aTableThatTheTargetLacksStopsTheMove() throws SQLException {
    edit("CREATE TABLE notes (note TEXT)");

    assertThatThrownBy(() -> copy(schema)).hasMessageContaining("table notes");
    assertNothingMoved();
  }

  @Test
  void aRowThatWouldChangeOnTheWayUndoesAllBeforeIt() throws SQLException {
    old.journal().append(LedgerFixtures.answered("a"));
    edit("UPDATE token_revocations SET total = 0.5");

    assertThatThrownBy(() -> copy(schema)).hasMessageContaining("does not read back");
    assertNothingMoved();
  }

  @Test
  void aTamperedLedgerIsNotMoved() throws SQLException {
    old.journal().append(LedgerFixtures.answered("a"));
    edit("UPDATE entries SET tool = 'other'");

    assertThat(copy(schema)).isInstanceOf(Verification.Tampered.class);
    assertNothingMoved();
  }

  @Test
  void anotherCheckpointKeyIsNeverReplaced() throws IOException {
    checkpoint(old.audit());
    Files.createDirectories(schema.keyFile().getParent());
    Files.writeString(schema.keyFile(), "another");

    assertThatThrownBy(() -> copy(schema)).hasMessageContaining("never replaced");
    assertThat(schema.keyFile()).hasContent("another");
    assertNothingMoved();
  }

  private void assertNothingMoved() {
    assertThat(PostgresStore.readers(schema).exists()).isFalse();
    old.journal().append(LedgerFixtures.answered("goes on"));
  }

  private Verification copy(StoreLocation.Postgres target) {
    return PostgresCopy.copy(file, target, ProgressListener.NONE);
  }

  private void edit(String script) throws SQLException {
    try (var sql = new Sql(DriverManager.getConnection("jdbc:sqlite:" + file))) {
      sql.script(script);
    }
  }

  private static String run(Store store, Tool tool, String account, String key) {
    Harness gate = Harness.builder(store).agent(AGENT).tool(tool).build();
    return gist(gate.runTool(CLERK, payment(account, key)));
  }

  private static Map<String, Object> checkpoint(AuditReader audit) {
    return Json.asObject(Json.parse(audit.sign((Verification.Intact) audit.verify(List.of()))));
  }
}
