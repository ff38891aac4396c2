package dev.capstile.e2e.compatibility;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A command, which runs only by name: {@code ./mvnw -Pquick verify -Dtest=WriteFixture}. */
class WriteFixture {
  private static final Path SOURCES =
      Checkout.file("e2e/src/test/resources/dev/capstile/e2e/compatibility");

  /** Whatever these print, a later version must print too. */
  private static final List<String> LISTINGS =
      List.of(
          "audit verify --checkpoint ./checkpoints.jsonl --archive ./archive.jsonl.gz",
          "audit",
          "audit --events",
          "token list --all",
          "operator list --all",
          "grants --all",
          "approvals",
          "alerts",
          "tools",
          "pin --check");

  @Test
  void replaceTheFixtureOfThisVersion(@TempDir Path scratch) throws Exception {
    Path target = StoredFixture.current().file("");
    String user = System.setProperty("user.name", "operator");
    try {
      for (String kind : FixtureDatabase.KINDS) {
        write(Files.createDirectory(scratch.resolve(kind)), kind);
      }
    } finally {
      System.setProperty("user.name", user);
    }
    Files.copy(SOURCES.resolve("every-key.yaml"), scratch.resolve("every-key.yaml"));
    Files.copy(SOURCES.resolve("hash.key"), scratch.resolve("hash.key"));
    Files.write(scratch.resolve("migrations.sha256"), StoredFixture.migrations());
    for (Path file : StoredFixture.files(scratch)) {
      assertThat(Files.readString(file, ISO_8859_1).split("[^ -~]+", -1))
          .filteredOn(text -> text.contains(scratch.getFileName().toString()))
          .as("paths of this machine in %s", file)
          .isEmpty();
    }

    for (Path old : StoredFixture.files(Files.createDirectories(target))) {
      Files.delete(old);
    }
    StoredFixture.copy(scratch, target);
  }

  private static void write(Path folder, String kind) throws Exception {
    for (String name : List.of("capstile.yaml", "hash.key", "notes-server.sh")) {
      Files.copy(SOURCES.resolve(name), folder.resolve(name));
    }
    try (var site = new FixtureInstallation(folder, kind, FixtureContents::answer)) {
      save(folder.resolve("kept.json"), FixtureContents.make(site));
      preserve(site.database, folder);
      Map<String, Object> printed = new LinkedHashMap<>();
      LISTINGS.forEach(command -> printed.put(command, site.list(command)));
      save(folder.resolve("printed.json"), printed);
      for (String table : site.database.tables()) {
        if (table.equals("hash_keys") && kind.equals("sqlite")) {
          continue; // SQLite keeps its key in a file.
        }
        assertThat(site.database.column("SELECT 1 FROM " + table))
            .as("the rows of %s; have FixtureContents put one there", table)
            .isNotEmpty();
      }
      site.database.save();
    }
    for (Path file : StoredFixture.files(folder)) {
      if (file.getFileName().toString().matches("FIXTURE_.*|ledger\\.db-lock|\\.gitignore")) {
        Files.delete(file);
      }
    }
  }

  /** What is live stays so for a century, and the folder is forgotten. No hash covers these. */
  private static void preserve(FixtureDatabase database, Path folder) throws SQLException {
    for (String deadline :
        List.of(
            "claims.ends_at",
            "claims.dedupe_until",
            "tokens.expires_at",
            "passes.expires_at",
            "grants.expires_at",
            "approvals.expires_at",
            "sessions.ends_at",
            "announced_calls.ends_at",
            "charges.ends_at")) {
      String[] parts = deadline.split("\\.", 2);
      database.execute(
          "UPDATE %1$s SET %2$s = %2$s + %3$d WHERE %2$s > %4$d"
              .formatted(
                  parts[0],
                  parts[1],
                  Duration.ofDays(36500).toMillis(),
                  System.currentTimeMillis()));
    }
    database.execute("UPDATE grants SET base = '/srv/shop'");
    database.execute(
        "UPDATE tokens SET run_terms = replace(run_terms, '%s', '/srv/shop')"
            .formatted(folder.toString().replace("'", "''")));
  }

  private static void save(Path file, Object value) throws IOException {
    Files.writeString(
        file, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n");
  }
}
