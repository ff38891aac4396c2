package dev.capstile.e2e.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.app.cli.Cli;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.internal.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The program's commands inside the test's JVM, which saves starting one for each. */
public final class InProcessCli {
  private InProcessCli() {}

  /** Runs a command on the {@code capstile.yaml} in this folder. */
  public static ProcessResult run(Path folder, String... arguments) {
    return run(folder, System.getenv(), arguments);
  }

  /** As above, with only these environment variables. */
  public static ProcessResult run(Path folder, Map<String, String> env, String... arguments) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    Stream<String> configuration = Stream.of("-c", folder.resolve("capstile.yaml").toString());
    int code =
        Cli.run(
            new Terminal(InputStream.nullInputStream(), out, err).withEnvironment(env),
            Stream.concat(Stream.of(arguments), configuration).toArray(String[]::new));
    return new ProcessResult(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The lines of {@code capstile audit --json}. */
  public static List<JsonNode> audit(Path folder) {
    return run(folder, "audit", "--json")
        .assertExit(0)
        .out()
        .lines()
        .map(Json.MAPPER::readTree)
        .toList();
  }
}
