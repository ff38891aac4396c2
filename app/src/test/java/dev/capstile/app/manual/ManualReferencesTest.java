package dev.capstile.app.manual;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever the manual points to exists. */
final class ManualReferencesTest {
  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (ManualPage page : ManualPage.all()) {
      for (String link : page.links()) {
        Path target = page.target(link);
        int hash = link.indexOf('#');
        if (!Files.exists(target)
            || (hash >= 0
                && !ManualPage.read(target).anchors().contains(link.substring(hash + 1)))) {
          broken.add(page + ": " + link);
        }
      }
    }

    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeLeadsToEveryPage() throws IOException {
    ManualPage readme = ManualPage.of("README.md");
    List<Path> linked = readme.links().stream().map(readme::target).toList();

    assertThat(ManualPage.all().stream().map(ManualPage::file))
        .filteredOn(file -> file.startsWith(ManualPage.ROOT.resolve("docs")))
        .isNotEmpty()
        .isSubsetOf(linked);
  }

  @Test
  void everyTestAndEveryClassOfTheArchitectureExists() throws IOException {
    Stream<String> tests =
        ManualPage.all().stream()
            .flatMap(page -> page.spans().stream())
            .filter(span -> span.matches("[A-Z]\\w+(Test|Check)"));
    Stream<String> classes =
        ManualPage.of("docs/architecture.md").spans().stream()
            .filter(span -> span.matches("[A-Z]\\w+"));

    assertThat(Stream.concat(tests, classes).map(name -> name + ".java"))
        .contains("CrashTest.java", "Pipeline.java")
        .filteredOn(not(sourceFiles()::contains))
        .isEmpty();
  }

  @Test
  void theContractExplainsEveryReason() {
    assertThat(Stream.of(Reason.values()).map(Reason::code))
        .isSubsetOf(ManualPage.of("docs/reference/contract.md").spans());
  }

  private static Set<String> sourceFiles() throws IOException {
    Set<String> names = new HashSet<>();
    try (Stream<Path> roots = Files.find(ManualPage.ROOT, 5, (path, _) -> isSourceRoot(path))) {
      for (Path root : roots.toList()) {
        try (Stream<Path> files = Files.walk(root)) {
          files.forEach(file -> names.add(file.getFileName().toString()));
        }
      }
    }
    return names;
  }

  private static boolean isSourceRoot(Path path) {
    return path.endsWith("src/main/java") || path.endsWith("src/test/java");
  }
}
