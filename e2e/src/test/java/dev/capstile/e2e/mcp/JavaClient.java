package dev.capstile.e2e.mcp;

import static dev.capstile.e2e.support.RunningProcess.PATIENCE;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.spec.McpError;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the Java SDK's two separate APIs have in common. */
abstract class JavaClient implements OfficialClient {
  private static final JsonMapper MAPPER = new JsonMapper();

  /** The SDK reports progress on a thread of its own. */
  final CompletableFuture<Double> progress = new CompletableFuture<>();

  static ServerParameters server(List<String> command) {
    return ServerParameters.builder(command.getFirst())
        .args(command.subList(1, command.size()))
        .addEnvVar("JAVA_HOME", System.getProperty("java.home"))
        .build();
  }

  /** The JSON form of the SDK's record. */
  static JsonNode tree(Supplier<Object> request) {
    try {
      return MAPPER.valueToTree(request.get());
    } catch (McpError | McpException e) {
      throw new Refused(e.getMessage());
    }
  }

  double awaitProgress() {
    return progress.orTimeout(PATIENCE.toSeconds(), SECONDS).join();
  }
}
