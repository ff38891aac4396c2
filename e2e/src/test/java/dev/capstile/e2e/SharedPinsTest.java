package dev.capstile.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.Postgres;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes that share nothing but a PostgreSQL ledger. */
class SharedPinsTest {
  private static final Path SERVER =
      Checkout.file("e2e/src/test/resources/dev/capstile/e2e/compatibility/notes-server.sh");

  @Test
  void whatOneNodeSawFirstOrAcceptedHoldsOnTheOther(@TempDir Path one, @TempDir Path other)
      throws Exception {
    try (var database = new Postgres()) {
      install(one, database, "Reads a");
      install(other, database, "Reads a whole");

      assertThat(read(one)).contains("success");
      assertThat(read(other)).contains("tool_changed");

      String shown = InProcessCli.run(other, "pin", "--json").assertExit(3).out();
      String id = Json.MAPPER.readTree(shown).path("id").asString();
      InProcessCli.run(other, "pin", "--accept", id).assertExit(0);
      install(one, database, "Reads a whole");

      assertThat(read(one)).contains("success");
    }
  }

  private static void install(Path folder, Postgres database, String wording) throws IOException {
    Files.writeString(
        folder.resolve("server.sh"), Files.readString(SERVER).replace("Reads a", wording));
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
        version: 1
        store: %s
        servers:
          notes: {command: sh, args: [server.sh], tools: {read: {effect: read, needs: [notes.read]}}}
        agents:
          bot: {allow: [notes.read]}
        """
            .formatted(database.url()));
  }

  private static String read(Path folder) {
    return InProcessCli.run(
            folder, "call", "--json", "--agent", "bot", "notes__read", "{\"note\":\"a\"}")
        .out();
  }
}
