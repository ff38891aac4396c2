package dev.capstile.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallationTest {
  @TempDir Path folder;

  @Test
  void everyFileThatTheLedgerMakesIsOutOfReach() throws IOException {
    Installation installation = load("version: 1\nstore: data/audit.db\n");

    try (Store store = installation.openStore();
        Stream<Path> made = Files.list(folder.resolve("data").toRealPath())) {
      store.journal().append(new ChainEntry.Event("policy_changed", null, "test", Map.of()));

      assertThat(made.toList()).isNotEmpty().isSubsetOf(installation.validated().ownFiles());
    }
  }

  @Test
  void theProjectsGitIgnoreStaysWithinReach() throws IOException {
    assertThat(load("version: 1\nstore: audit.db\n").validated().ownFiles())
        .contains(folder.toRealPath().resolve("audit.db"))
        .doesNotContain(folder.toRealPath().resolve(".gitignore"));
  }

  @Test
  void aMistakeStopsTheStartBeforeALedgerExists() throws IOException {
    Installation installation = load("version: 1\nservers: {s: {command: '${NEVER_SET_0}'}}\n");

    assertThatThrownBy(() -> RunningGate.start(installation))
        .hasMessageContaining("NEVER_SET_0 is not set");
    assertThat(folder.resolve(".capstile")).doesNotExist();
  }

  private Installation load(String yaml) throws IOException {
    return Installation.load(Files.writeString(folder.toRealPath().resolve("capstile.yaml"), yaml));
  }
}
