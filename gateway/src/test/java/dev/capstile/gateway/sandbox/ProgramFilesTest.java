package dev.capstile.gateway.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ProgramFilesTest {
  private Path home;

  @BeforeEach
  void makeHome(@TempDir Path folder) throws IOException {
    home = Files.createDirectory(folder.toRealPath().resolve("home"));
  }

  @Test
  void aProgramKeepsItsPackagesWhenStartedInTheHomeFolderOrAboveIt() throws IOException {
    Path fromNpm = file(".nvm/lib/node_modules/agent/cli.js");
    Path fromPip = file("venvs/agent/bin/agent");
    Path settings = file("venvs/agent/pyvenv.cfg");

    for (Path folder : List.of(home.resolve("web"), home, home.getRoot())) {
      assertThat(shown(fromNpm, folder))
          .containsExactly(fromNpm, home.resolve(".nvm/lib/node_modules"));
      assertThat(shown(fromPip, folder))
          .contains(settings, home.resolve("venvs/agent/lib"))
          .noneMatch(home::startsWith);
    }
  }

  @Test
  void aProjectsOwnPackagesAreLeftToTheRules() throws IOException {
    Path fromNpm = file("web/node_modules/agent/cli.js");
    Path fromPip = file("web/.venv/bin/agent");
    file("web/.venv/pyvenv.cfg");

    assertThat(shown(fromNpm, home.resolve("web"))).containsExactly(fromNpm);
    assertThat(shown(fromPip, home.resolve("web"))).containsExactly(fromPip);
  }

  private List<Path> shown(Path program, Path project) {
    return ProgramFiles.of(List.of(program.toString()), project, home);
  }

  private Path file(String name) throws IOException {
    Path file = home.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.createFile(file);
  }
}
