package dev.capstile.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class GrantCommandTest {
  private static final String DIARY = "{\"note\": \"diary\"}";

  @TempDir Path folder;
  private NotesProject notes;

  @BeforeEach
  void setUp() throws IOException {
    notes = NotesProject.in(folder);
  }

  @Test
  void aGrantOpensACallUntilItIsRevokedAndTheAuditNamesIt() {
    CliRun granted = grant("reader", "notes.write on note:diary", "--why", "a \u001b[2Jfix");
    String id = granted.out().strip();
    assertThat(id).matches("grant_[0-9a-f]{12}");
    assertThat(granted.err()).doesNotContain("warning");

    assertThat(notes.run("explain", "--agent", "reader", "notes__append", DIARY).out())
        .contains(id);
    assertThat(notes.run("call", "--agent", "reader", "notes__append", DIARY).code()).isZero();
    assertThat(notes.run("grants").out()).contains(id, "live", "a \\u001b[2Jfix");
    assertThat(notes.run("revoke", id, "--why", "done").out()).startsWith("Revoked " + id);
    assertThat(notes.run("revoke", id).out()).contains("already revoked");
    assertThat(notes.run("call", "--agent", "reader", "notes__append", DIARY).code()).isEqualTo(3);

    assertThat(notes.run("grants").out()).isEmpty();
    assertThat(notes.run("grants", "--all", "--json").json()).containsEntry("state", "revoked");
    assertThat(notes.run("audit", "--json").out()).containsOnlyOnce(id);
    assertThat(notes.run("audit", "--events", "--json").jsonLines())
        .extracting(event -> event.get("type") + " " + event.get("by") + " " + event.get("why"))
        .containsExactly(
            "grant_created " + LocalUser.name() + " a \u001b[2Jfix",
            "server_pinned capstile null",
            "grant_revoked " + LocalUser.name() + " done");
  }

  @Test
  void warnsOfAGrantThatWillNotDoWhatWasMeant() {
    assertThat(grant("reader", "notes.write on note:secret").err())
        .contains("hidden by deny 'notes.* on note:secret'");
    assertThat(grant("writer", "notes.* on note:p*").err())
        .contains("needs approval where ask 'notes.write on note:policy'");
    assertThat(grant("writer", "notes.wirte").err()).contains("matches no tool");
  }

  @Test
  void badInputIsRefusedAndNothingIsKept() {
    notes.run("grant", "--agent", "reader", "notes.write").assertRefused("--ttl");
    notes.run("grant", "--agent", "reader", "notes.write", "--ttl", "soon").assertRefused("--ttl");
    notes.run("grant", "--agent", "reader", "notes.write", "--ttl", "999d").assertRefused("366d");
    grant("nobody", "notes.write").assertRefused("reader, writer");
    grant("reader", "notes.write note:a").assertRefused("NAME on SCOPE");
    notes.run("revoke", "token_1").assertRefused("token revoke");

    assertThat(notes.run("grants", "--all").err()).contains("No grants");
  }

  @Test
  void aRelativeScopeStartsAtTheConfigurationsFolder() throws IOException {
    assertThat(grant("reader", "fs.read on file:./docs/**", "--json").json())
        .extractingByKey("base")
        .matches(base -> Path.of((String) base).endsWith(folder.getFileName()));
  }

  @Test
  void anMcpClientIsToldWhenAGrantComesAndGoes() throws Exception {
    var out = new ByteArrayOutputStream();
    var client = new PipedOutputStream();
    var terminal = new Terminal(new PipedInputStream(client), out, new ByteArrayOutputStream());
    var session =
        new FutureTask<>(
            () -> Cli.run(terminal, "mcp", "--agent", "reader", "-c", notes.config().toString()));
    Thread.ofPlatform().daemon().start(session);
    try (client) {
      client.write(
          """
          {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
          "capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
          {"jsonrpc":"2.0","method":"notifications/initialized"}
          {"jsonrpc":"2.0","id":2,"method":"tools/list"}
          """
              .getBytes(UTF_8));
      client.flush();
      awaitLines(out, "notes__read", 1);

      String id = grant("reader", "notes.write").out().strip();
      awaitLines(out, "tools/list_changed", 1);
      notes.run("revoke", id);
      awaitLines(out, "tools/list_changed", 2);
    }
    assertThat(session.get()).isZero();
  }

  private static void awaitLines(ByteArrayOutputStream out, String text, long count) {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> out.toString(UTF_8).lines().filter(it -> it.contains(text)).count() == count);
  }

  private CliRun grant(String agent, String... more) {
    return notes.run(
        Stream.concat(Stream.of("grant", "--agent", agent, "--ttl", "1h"), Stream.of(more))
            .toArray(String[]::new));
  }
}
