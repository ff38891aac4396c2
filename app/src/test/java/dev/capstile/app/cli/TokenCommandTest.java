package dev.capstile.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.call.Field;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.service.token.RunTokens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenCommandTest {
  @TempDir Path folder;
  private NotesProject notes;

  @BeforeEach
  void setUp() throws IOException {
    notes = NotesProject.in(folder);
  }

  @Test
  void createPrintsTheTokenAloneAndItLogsIn() throws Refusal {
    CliRun made = notes.run("token", "create", "--agent", "writer", "--workspace", "shop");

    assertThat(made.out()).matches("capstile_[0-9a-f]{72}\n");
    try (RunningGate gate = RunningGate.start(Installation.load(notes.config()))) {
      Identity identity = gate.http().logins().authenticate(made.out().strip(), "127.0.0.1");
      assertThat(identity.agentId()).isEqualTo("writer");
      assertThat(identity.bound()).isEqualTo(Map.of(Field.WORKSPACE_ID, "shop"));
      assertThat(made.err()).contains(identity.credential().id(), "expires at");
    }
  }

  @Test
  void stoppingTheGateAuditsTheLastFailedLogins() {
    try (RunningGate gate = RunningGate.start(Installation.load(notes.config()))) {
      for (int i = 0; i < 7; i++) {
        assertThatThrownBy(() -> gate.http().logins().authenticate("junk", "127.0.0.1"))
            .isInstanceOf(Refusal.class);
      }
    }
    assertThat(notes.run("audit", "--events", "--json").out())
        .contains("logins_failed", "\"count\":2");
  }

  @Test
  void tokenIsListedUntilItIsRevokedAndBothAreAuditedOnce() {
    var made =
        notes.run("token", "create", "--agent", "reader", "--note", "nightly", "--json").json();
    String id = (String) made.get("id");
    assertThat(Instant.parse((String) made.get("expiresAt")))
        .isEqualTo(Instant.parse((String) made.get("createdAt")).plus(Duration.ofHours(8)));
    assertThat(notes.run("token", "list").out())
        .contains(id, "live", "reader", "nightly", System.getProperty("user.name"))
        .doesNotContain((String) made.get("token"));

    assertThat(notes.run("token", "revoke", id).out()).startsWith("Revoked " + id);
    CliRun again = notes.run("token", "revoke", id);

    assertThat(again.code()).isZero();
    assertThat(again.out()).contains("already revoked");
    assertThat(notes.run("token", "list").out()).isEmpty();
    assertThat(notes.run("token", "list", "--all", "--json").json())
        .containsEntry("state", "revoked")
        .doesNotContainKey("token");
    assertThat(notes.run("audit", "--events", "--json").jsonLines())
        .extracting(event -> event.get("type"))
        .containsExactly("token_created", "token_revoked");
    assertThat(notes.run("audit", "verify").code()).isZero();
  }

  @Test
  void badTermsAreRefusedAndCreateNothing() {
    notes.run("token", "create", "--agent", "nobody").assertRefused("reader, writer");
    create("--ttl", "8").assertRefused("--ttl must be a duration");
    create("--ttl", "367d").assertRefused("at most 366d");
    create("--actor", " ").assertRefused("--actor must not be blank");
    create("--actor", "a\nb").assertRefused("actorId must be at most 512");
    create("--workspace", "w".repeat(513)).assertRefused("workspaceId must be at most 512");
    notes.run("token").assertRefused("name a command; there are create, list, revoke");

    assertThat(notes.run("token", "list", "--all").err()).contains("No tokens");
    assertThat(notes.config().resolveSibling(".capstile/ledger.db")).doesNotExist();
  }

  @Test
  void longestBoundValueIsOneThatTheContractTakes() {
    String actor = "a".repeat(512);
    assertThat(create("--actor", actor).code()).isZero();
    CliRun call =
        notes.run("call", "--agent", "reader", "--actor", actor, "notes__read", "{\"note\":\"a\"}");
    assertThat(call.code()).isZero();
  }

  @Test
  void tokenGivenInPlaceOfItsIdIsNotEchoed() {
    String token = create("--ttl", "1h").out().strip();
    CliRun run = notes.run("token", "revoke", token);
    run.assertRefused("no token or run has that id");
    assertThat(run.err()).doesNotContain(token);
  }

  @Test
  void tokenIsHeldToATaskAndItsRunsAreListedBelowItAndEndWithIt() throws Exception {
    declareTask();
    var made = createForTask("reader", "--trusted", "--json").json();
    String other =
        (String) notes.run("token", "create", "--agent", "writer", "--json").json().get("id");
    String child;
    try (RunningGate gate = RunningGate.start(Installation.load(notes.config()))) {
      Identity caller = gate.http().logins().authenticate((String) made.get("token"), "127.0.0.1");
      assertThat(caller.run().terms().params()).isEqualTo(Map.of("note", "a"));
      child =
          new RunTokens(gate.gate())
              .start(
                  caller,
                  Map.of(Field.ACTOR_ID, "ann"),
                  caller.run().terms(),
                  Duration.ofHours(1),
                  null)
              .token()
              .id();
    }

    assertThat(notes.run("token", "list").out())
        .containsSubsequence(
            "\n" + made.get("id"), "trusted", "read-one", "\n  " + child, "ann", "\n" + other);
    assertThat(notes.run("token", "revoke", (String) made.get("runId")).out())
        .contains("and 1 below it");
    assertThat(notes.run("token", "list", "--json").json()).containsEntry("id", other);
  }

  @Test
  void taskThatTheAgentCannotDoGetsNoToken() throws IOException {
    declareTask();
    CliRun run = createForTask("writer");

    assertThat(run.code()).isEqualTo(3);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("writer lacks notes.read on note:a");
    assertThat(notes.run("token", "list", "--all").out()).isEmpty();
  }

  @Test
  void helpOfCreateClaimsNoDefaultActorOrWorkspace() {
    assertThat(notes.run("token", "create", "--help").out())
        .contains("Bind the person")
        .doesNotContain("OS user", "default: default");
  }

  private void declareTask() throws IOException {
    String task = "tasks: {read-one: {required_caps: ['notes.read on note:{note}']}}\n";
    Files.writeString(notes.config(), Files.readString(notes.config()) + task);
  }

  private CliRun createForTask(String agent, String... more) {
    Stream<String> start =
        Stream.of("token", "create", "--agent", agent, "--task", "read-one", "--param", "note=a");
    return notes.run(Stream.concat(start, Stream.of(more)).toArray(String[]::new));
  }

  private CliRun create(String option, String value) {
    return notes.run("token", "create", "--agent", "writer", option, value);
  }
}
