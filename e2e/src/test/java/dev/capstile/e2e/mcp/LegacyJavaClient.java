package dev.capstile.e2e.mcp;

import static dev.capstile.e2e.support.RunningProcess.PATIENCE;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.GetPromptRequest;
import io.modelcontextprotocol.spec.McpSchema.ReadResourceRequest;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The Java SDK's API for the revisions with a handshake. */
final class LegacyJavaClient extends JavaClient {
  private final McpSyncClient client;

  LegacyJavaClient(GatewayAddress address) {
    client =
        McpClient.sync(transport(address))
            .initializationTimeout(PATIENCE)
            .requestTimeout(PATIENCE)
            .progressConsumer(report -> progress.complete(report.progress()))
            .build();
    client.initialize();
  }

  private static McpClientTransport transport(GatewayAddress address) {
    return switch (address) {
      case GatewayAddress.Stdio(var command) ->
          new StdioClientTransport(server(command), McpJsonDefaults.getMapper());
      case GatewayAddress.Http(var url, var token) ->
          HttpClientStreamableHttpTransport.builder(url.resolve("/").toString())
              .endpoint(url.getPath())
              .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + token))
              .build();
    };
  }

  @Override
  public List<String> toolNames() {
    return client.listTools().tools().stream().map(tool -> tool.name()).toList();
  }

  @Override
  public JsonNode callTool(String name, Map<String, Object> arguments) {
    return tree(() -> client.callTool(CallToolRequest.builder(name).arguments(arguments).build()));
  }

  @Override
  public double firstProgress(String name, Map<String, Object> arguments) {
    client.callTool(CallToolRequest.builder(name).arguments(arguments).progressToken(1).build());
    return awaitProgress();
  }

  @Override
  public JsonNode readResource(String uri) {
    return tree(() -> client.readResource(ReadResourceRequest.builder(uri).build()));
  }

  @Override
  public JsonNode getPrompt(String name) {
    return tree(() -> client.getPrompt(GetPromptRequest.builder(name).build()));
  }

  @Override
  public void close() {
    client.closeGracefully();
  }
}
