package dev.capstile.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example that users copy, with the installed server in place of the one that npx fetches. */
final class FilesystemExampleTest {
  @TempDir Path folder;

  @Test
  void theWriterWritesDocsAndCannotReadTheSecret() throws IOException {
    copyExample();

    call("fs__write_file", Map.of("path", "docs/new.md", "content", "Hello")).assertExit(0);
    ProcessResult secret = call("fs__read_text_file", Map.of("path", "docs/../.env")).assertExit(3);

    assertThat(folder.resolve("project/docs/new.md")).hasContent("Hello");
    assertThat(secret.out()).isEmpty();
    assertThat(secret.err()).contains("blocked (denied_by_rule): writer lacks fs.read");
  }

  private ProcessResult call(String tool, Map<String, String> args) {
    return Capstile.command("call", "--agent", "writer", tool, Json.write(args)).in(folder).run();
  }

  private void copyExample() throws IOException {
    Path example = Checkout.file("examples/filesystem");
    try (Stream<Path> project = Files.walk(example.resolve("project"))) {
      for (Path path : project.toList()) {
        Files.copy(path, folder.resolve(example.relativize(path)));
      }
    }
    Files.writeString(
        folder.resolve("capstile.yaml"),
        Files.readString(example.resolve("capstile.yaml"))
            .replace("command: npx", "command: " + Json.write(Node.executable().toString()))
            .replaceFirst(
                "-y, \"[^\"]+\"",
                Matcher.quoteReplacement(Json.write(Node.filesystemServer().toString()))));
  }
}
