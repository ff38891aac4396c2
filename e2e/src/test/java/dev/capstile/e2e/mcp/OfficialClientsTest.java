package dev.capstile.e2e.mcp;

import static dev.capstile.e2e.support.McpClient.outcome;
import static dev.capstile.e2e.support.McpClient.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.capstile.e2e.mcp.OfficialClient.Refused;
import dev.capstile.e2e.support.Capstile;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.e2e.support.ServeProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Each official client, on each transport, with the three reference servers behind one gateway. */
@ParameterizedClass
@MethodSource("clients")
class OfficialClientsTest {
  enum Sdk {
    TYPESCRIPT_LEGACY,
    TYPESCRIPT_MODERN,
    JAVA_LEGACY,
    JAVA_MODERN
  }

  private static final String DOCUMENTS = "demo://resource/static/document/";

  @TempDir static Path folder;
  @AutoClose private static ServeProcess gateway;
  private static String token;
  private static OfficialClient client;

  private final String name;

  OfficialClientsTest(Sdk sdk, TransportKind transport) {
    name = sdk + " over " + transport;
  }

  static Stream<Arguments> clients() {
    return Stream.of(TransportKind.values())
        .flatMap(transport -> Stream.of(Sdk.values()).map(sdk -> Arguments.of(sdk, transport)));
  }

  @BeforeAll
  static void serve() throws IOException {
    ReferenceServers.configure(folder);
    token = ServeProcess.token(folder, "--agent", "assistant");
    gateway = ServeProcess.start(folder);
  }

  @BeforeParameterizedClassInvocation
  static void connect(Sdk sdk, TransportKind transport) {
    String file = folder.resolve("capstile.yaml").toString();
    GatewayAddress address =
        switch (transport) {
          case STDIO ->
              new GatewayAddress.Stdio(
                  Capstile.commandLine("mcp", "--agent", "assistant", "-c", file));
          case HTTP -> new GatewayAddress.Http(gateway.address().resolve("/mcp"), token);
        };
    client =
        switch (sdk) {
          case TYPESCRIPT_LEGACY -> TypeScriptClient.connect(address, /* modern= */ false, folder);
          case TYPESCRIPT_MODERN -> TypeScriptClient.connect(address, /* modern= */ true, folder);
          case JAVA_LEGACY -> new LegacyJavaClient(address);
          case JAVA_MODERN -> new ModernJavaClient(address);
        };
    // A list leaves out a server that starts much later than the others.
    await()
        .atMost(RunningProcess.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(client.toolNames())
                    .map(tool -> tool.substring(0, tool.indexOf("__")))
                    .contains("fs", "memory", "everything"));
  }

  @AfterParameterizedClassInvocation
  static void disconnect() {
    client.close();
  }

  @Test
  void listsWhatTheAgentMayUseOfEachServer() {
    assertThat(client.toolNames())
        .contains("fs__read_text_file", "memory__create_entities", "everything__echo")
        .doesNotContain("fs__write_file", "everything__get-sum");
  }

  @Test
  void callsEachServer() {
    assertThat(text(client.callTool("fs__read_text_file", Map.of("path", "README.md"))))
        .isEqualTo("Hi.");
    assertThat(text(client.callTool("everything__echo", Map.of("message", name)))).endsWith(name);
    JsonNode created = client.callTool("memory__create_entities", ReferenceServers.entity(name));
    assertThat(created.at("/structuredContent/entities/0/name").asString()).isEqualTo(name);
    assertThat(folder.resolve("memory.jsonl")).content().contains(name);
  }

  @Test
  void getsABlockAsAResultThatTheModelCanRead() {
    JsonNode result = client.callTool("fs__read_text_file", Map.of("path", ".env"));

    assertThat(result.path("isError").asBoolean()).isTrue();
    assertThat(text(result)).contains("fs.read", ".env");
    assertThat(outcome(result).path("outcome").asString()).isEqualTo("blocked");
  }

  @Test
  void readsAResourceOnlyWhereARuleAllows() {
    assertThat(client.readResource(DOCUMENTS + "architecture.md").at("/contents/0/text").asString())
        .contains("Architecture");
    assertThatThrownBy(() -> client.readResource(DOCUMENTS + "features.md"))
        .isInstanceOf(Refused.class)
        .hasMessageContaining("assistant lacks");
  }

  @Test
  void getsAPromptOnlyWhereARuleAllows() {
    JsonNode prompt = client.getPrompt("everything__simple-prompt");
    assertThat(prompt.at("/messages/0/content/text").asString()).contains("simple prompt");
    assertThatThrownBy(() -> client.getPrompt("everything__args-prompt"))
        .isInstanceOf(Refused.class)
        .hasMessageContaining("assistant lacks");
  }

  @Test
  void hearsOfProgress() {
    Map<String, Object> threeSteps = Map.of("duration", 0.3, "steps", 3);
    assertThat(client.firstProgress(ReferenceServers.SLOW_TOOL, threeSteps)).isBetween(1.0, 3.0);
  }
}
