package dev.capstile.internal.scope.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchedFilesTest {
  @TempDir Path project;

  @BeforeEach
  void makeRepository() throws IOException {
    for (String file :
        List.of(".git/HEAD", ".env", "a.js", "lib/b.js", "src/.env", "src/lib/c.js")) {
      write(file, "");
    }
    write(".gitignore", "# Secrets\r\n.env\r\n/lib/\r\n");
  }

  @Test
  void leavesOutWhatGitIgnores() {
    assertThat(searched("", "")).containsExactlyInAnyOrder(".gitignore", "a.js", "src/lib/c.js");
    assertThat(searched("src", "")).containsExactly("lib/c.js");
  }

  @Test
  void globNarrowsTheSearchAndOverridesWhatIsIgnored() {
    assertThat(searched("", "src/**/*.{js,ts}")).containsExactlyInAnyOrder("a.js", "src/lib/c.js");
    assertThat(searched("", "*.env")).containsExactlyInAnyOrder(".env", "src/.env");
    assertThat(searched("", "*.js .e[n]v")).contains(".env", "lib/b.js");
  }

  @Test
  void searchThatSkipsNothingIsOnlyNarrowed() {
    assertThat(SearchedFiles.in(project, "*.js", false, any -> true).orElseThrow())
        .containsExactlyInAnyOrder(Path.of("a.js"), Path.of("lib/b.js"), Path.of("src/lib/c.js"));
  }

  @ParameterizedTest
  @CsvSource({"src/.gitignore, !.env", "src/.gitignore, !.e[n]v", ".ignore, !.env", "src/.git, ''"})
  void whatMayBringAFileBackDoes(String file, String text) throws IOException {
    write(file, text);

    assertThat(searched("", "")).contains("src/.env");
  }

  private List<String> searched(String folder, String glob) {
    return SearchedFiles.in(project.resolve(folder), glob, true, any -> true).orElseThrow().stream()
        .map(Path::toString)
        .toList();
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(project.resolve(file).getParent());
    Files.writeString(project.resolve(file), text);
  }
}
