package dev.capstile.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Command;
import dev.capstile.e2e.support.ProcessResult;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of the example's README, in a copy of its folder and on free ports. */
final class NotesExampleTest {
  private static final Pattern BLOCK = Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL);
  private static final String PRINTS = "#> ";

  @TempDir Path folder;

  @Test
  void eachCommandPrintsWhatTheReadmeSays() throws IOException {
    copyExample();
    String script =
        BLOCK
            .matcher(Files.readString(folder.resolve("README.md")))
            .results()
            .map(block -> block.group(1))
            .collect(Collectors.joining());
    List<String> promised =
        script
            .lines()
            .filter(line -> line.startsWith(PRINTS))
            .map(line -> line.substring(PRINTS.length()))
            .toList();

    ProcessResult run =
        Command.of(List.of("sh", "-c", "PATH=$JAVA_HOME/bin:$PATH\n" + script))
            .in(folder)
            .minimalEnv()
            .env("CAPSTILE_JAR", Capstile.JAR.toString())
            .env("CHECKOUT", Checkout.file("").toString())
            .run()
            .assertExit(0);

    assertThat(run.out()).as("stderr: %s", run.err()).containsSubsequence(promised);
  }

  private void copyExample() throws IOException {
    try (var service = takeFreePort();
        var gateway = takeFreePort()) {
      for (String name : List.of("README.md", "capstile.yaml", "NotesService.java")) {
        Files.writeString(
            folder.resolve(name),
            Files.readString(Checkout.file("examples/notes").resolve(name))
                .replaceAll("\\b9000\\b", String.valueOf(service.getLocalPort()))
                .replaceAll("\\b7420\\b", String.valueOf(gateway.getLocalPort()))
                .replace("../../", "\"$CHECKOUT\"/"));
      }
    }
  }

  /**
   * Below the ports that the system hands out and those of the tests' databases, so that nothing
   * else takes it before the example does.
   */
  private static ServerSocket takeFreePort() throws IOException {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(10_000, 20_000);
      try {
        return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
      } catch (BindException _) {
        // Another port will do.
      }
    }
  }
}
