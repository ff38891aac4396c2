package dev.capstile.e2e.oauth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.Postgres;
import dev.capstile.e2e.support.ProcessResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code login}, {@code logout} and calls, against a real authorization server. */
class ServerLoginTest {
  private static final String SECRET = "\"a secret of the robot's own\"";

  private final ProtectedServer server = new ProtectedServer();
  private final SigningInPerson alice = new SigningInPerson("alice");

  @TempDir Path folder;

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void aCallNamesTheCommandWheneverASignInIsMissingAndKeepsItsKeyFree() throws IOException {
    server.configure(folder, "ledger.db", "");
    assertAsksForLogin(call("erase", "--key", "k"));
    alice.login(folder, "notes").assertExit(0);
    assertThat(call("whoami").assertExit(0).out()).contains("you are alice");

    ProcessResult narrow = call("erase", "--key", "k");
    assertAsksForLogin(narrow);
    assertThat(narrow.err()).contains("the scope write");
    assertThat(alice.login(folder, "notes").assertExit(0).err()).contains("scope=read+write");
    call("erase", "--key", "k").assertExit(0);

    server.control("expire");
    server.control("down");
    assertThat(call("whoami").assertExit(1).err()).contains("status 503");
    server.control("up");
    call("whoami").assertExit(0);

    server.control("end");
    assertAsksForLogin(call("whoami"));
    alice.login(folder, "notes").assertExit(0);
    InProcessCli.run(folder, "pin").assertExit(0);
    assertThat(InProcessCli.run(folder, "logout", "notes").assertExit(0).out())
        .isEqualTo("Signed out of notes.\n");
    assertAsksForLogin(call("whoami"));
    assertThat(server.all("calls")).containsExactly("alice whoami", "alice erase", "alice whoami");
  }

  @Test
  void noTokenReachesAnAgentOrAFileAndABackupHasNoSignIn() throws IOException {
    server.configure(folder, "ledger.db", "");
    String shown = alice.login(folder, "notes").assertExit(0).toString();
    server.control("expire");
    shown += call("whoami").assertExit(0).toString();
    shown += InProcessCli.run(folder, "audit", "--events", "--json").assertExit(0).out();
    InProcessCli.run(folder, "ledger", "backup", folder.resolve("backup.db").toString())
        .assertExit(0);

    List<String> tokens = server.all("tokens");
    assertThat(tokens).hasSize(4);
    assertThat(shown).contains("by the token", "server_login").doesNotContain(tokens);
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(Files.readString(file, ISO_8859_1)).as("%s", file).doesNotContain(tokens);
      }
    }
    Files.copy(folder.resolve("ledger.db-hash-key"), folder.resolve("backup.db-hash-key"));
    server.configure(folder, "backup.db", "");
    assertAsksForLogin(call("whoami"));
  }

  @Test
  void clientCredentialsNeedNoLoginAndGetMoreScopeOnlyIfNoneIsConfigured() throws IOException {
    String client = "{grant: client_credentials, client_id: robot, client_secret: %s}";
    server.configure(folder, "ledger.db", client.formatted("wrong"));
    assertThat(call("whoami").assertExit(1).err()).contains("invalid_client");

    server.configure(folder, "ledger.db", client.formatted(SECRET + ", scopes: [read]"));
    assertThat(call("erase").assertExit(1).err()).contains("add it to 'scopes'");

    server.configure(folder, "ledger.db", client.formatted(SECRET));
    call("erase").assertExit(0);
    server.control("expire");
    call("whoami").assertExit(0);
    assertThat(server.all("calls")).containsExactly("robot erase", "robot whoami");
  }

  @Test
  void aConfiguredSecretDoesNotFollowAServerToAnotherIssuer() throws IOException {
    server.configure(
        folder,
        "ledger.db",
        "{grant: client_credentials, client_id: robot, client_secret: %s}".formatted(SECRET));
    alice.login(folder, "notes").assertExit(0);
    server.control("move");
    server.control("expire");

    assertThat(call("whoami").assertExit(1).err()).contains("its issuer has changed");
  }

  @Test
  void aPastedSignInMovesToPostgresWithItsLedger() throws IOException {
    server.configure(folder, "ledger.db", "");
    alice.loginByPasting(folder, "notes").assertExit(0);
    try (var database = new Postgres()) {
      server.configure(folder, database.url(), "");
      InProcessCli.run(folder, "ledger", "copy", folder.resolve("ledger.db").toString())
          .assertExit(0);

      assertThat(call("whoami").assertExit(0).out()).contains("you are alice");
    }
  }

  @Test
  void aServerOfTheOlderTransportAsksForItsTokenOnTheStream() throws IOException {
    server.control("sse");
    server.configure(folder, "ledger.db", "");
    assertAsksForLogin(call("whoami"));
    alice.login(folder, "notes").assertExit(0);
    server.control("expire");

    assertThat(call("whoami").assertExit(0).out()).contains("you are alice");
  }

  private ProcessResult call(String tool, String... more) {
    return InProcessCli.run(
        folder,
        Stream.concat(Stream.of("call", "notes__" + tool, "--agent", "a"), Stream.of(more))
            .toArray(String[]::new));
  }

  private static void assertAsksForLogin(ProcessResult call) {
    assertThat(call.assertExit(1).err()).contains("capstile login notes");
  }
}
