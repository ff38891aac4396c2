package dev.capstile.e2e.oauth;

import dev.capstile.e2e.support.Checkout;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * An MCP server with the tools {@code whoami} and {@code erase}, behind a real authorization
 * server.
 */
final class ProtectedServer implements AutoCloseable {
  private final RunningProcess process;
  private final String origin;
  private final SigningInPerson tester = new SigningInPerson("tester");

  ProtectedServer() {
    Node.require(22);
    Node.installed("oidc-provider");
    process = Node.command(Checkout.file("e2e/src/test/node/oauth/issuer.js"), List.of()).start();
    String line = process.nextLine();
    while (!line.startsWith("http")) {
      line = process.nextLine();
    }
    origin = line;
  }

  /**
   * Writes a configuration with this server as {@code notes}, which the agent {@code a} may use.
   */
  void configure(Path folder, String store, String oauth) throws IOException {
    Files.writeString(
        folder.resolve("capstile.yaml"),
        """
        version: 1
        store: "%s"
        servers:
          notes: {url: "%s/mcp", timeout: 2m%s}
        agents:
          a: {allow: [tool.notes.whoami, tool.notes.erase]}
        """
            .formatted(store, origin, oauth.isEmpty() ? "" : ", oauth: " + oauth));
  }

  /** Runs one of the script's controls, and returns what it has seen so far. */
  JsonNode control(String name) {
    return Json.MAPPER.readTree(tester.get(URI.create(origin + "/control/" + name)).body());
  }

  int count(String what) {
    return control("state").path(what).asInt();
  }

  List<String> all(String what) {
    return control("state").path(what).valueStream().map(JsonNode::asString).toList();
  }

  @Override
  public void close() {
    process.close();
  }
}
