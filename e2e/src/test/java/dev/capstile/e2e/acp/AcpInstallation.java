package dev.capstile.e2e.acp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.RecordingService;
import dev.capstile.e2e.support.RecordingService.Received;
import dev.capstile.e2e.support.RecordingService.Response;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A configuration, its ledger, and the endpoint tool that it names. */
final class AcpInstallation implements AutoCloseable {
  static final List<String> FLAGS = List.of("--agent", "coder");
  static final String APPEND = "notes__append";

  final Path folder;
  private final RecordingService notes =
      RecordingService.start(_ -> Response.ok(Map.of("lines", 1)));

  AcpInstallation(Path folder) throws IOException {
    this.folder = folder.toRealPath();
    try (InputStream yaml = AcpInstallation.class.getResourceAsStream("capstile.yaml")) {
      String text = new String(yaml.readAllBytes(), UTF_8).replace("NOTES_URL", notes.url());
      Files.writeString(folder.resolve("capstile.yaml"), text);
    }
  }

  /** A new project with a folder {@code docs}. */
  Path project() throws IOException {
    Path project = Files.createTempDirectory(folder, "project");
    Files.createDirectory(project.resolve("docs"));
    return project;
  }

  /**
   * The arguments of {@link #APPEND}. Each test has texts of its own, by which to find its calls.
   */
  static Map<String, String> line(String note, String text) {
    return Map.of("note", note, "text", text);
  }

  /** An MCP server as an editor lists one. */
  static Map<String, ?> shop() {
    var args = List.of(Checkout.file("e2e/src/test/node/shop-server.js").toString());
    return Map.of(
        "name", "shop", "command", Node.executable().toString(), "args", args, "env", List.of());
  }

  /** The requests at the tool that hold this text. */
  List<Received> received(String text) {
    return notes.received().stream()
        .filter(request -> request.body().at("/args/text").asString().equals(text))
        .toList();
  }

  /** The one request at the tool that holds this text. */
  Received only(String text) {
    assertThat(received(text))
        .as("requests with '%s'; audit: %s", text, InProcessCli.audit(folder))
        .hasSize(1);
    return received(text).getFirst();
  }

  /** A session's calls, each as its tool, its outcome and any reason. */
  List<String> audit(String session) {
    return InProcessCli.audit(folder).stream()
        .filter(call -> call.path("sessionId").asString("").equals(session))
        .map(call -> words(call, "tool", "outcome", "reason"))
        .toList();
  }

  /** What is recorded of the calls that a session's agent only reported. */
  List<JsonNode> observed(String session) {
    return InProcessCli.run(folder, "audit", "--events", "--json")
        .assertExit(0)
        .out()
        .lines()
        .filter(line -> line.contains("tool_observed") && line.contains(session))
        .map(Json.MAPPER::readTree)
        .toList();
  }

  /** These members' values, with spaces between them. */
  static String words(JsonNode object, String... members) {
    return String.join(
            " ", Stream.of(members).map(member -> object.path(member).asString("")).toList())
        .strip();
  }

  @Override
  public void close() {
    notes.close();
  }
}
