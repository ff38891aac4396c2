package dev.capstile.gateway.door.mcp;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Gives each test a stage of its own. */
@Timeout(60)
abstract class McpDoorTestBase {
  static final String WRITE = "{'name':'write','arguments':{'n':1}}";
  static final String ASKABLE = "{'elicitation':{},'sampling':{}}";

  McpDoorFixture stage;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    stage = new McpDoorFixture(folder);
  }

  @AfterEach
  void close() throws IOException, InterruptedException {
    stage.close();
  }

  static int code(JsonNode reply) {
    return reply.at("/error/code").asInt(0);
  }

  static String outcome(JsonNode reply) {
    return reply.at("/result" + StdioClient.OUTCOME + "/outcome").asString();
  }
}
