package dev.capstile.e2e.mcp;

import static dev.capstile.e2e.support.RunningProcess.PATIENCE;

import io.modelcontextprotocol.modern.client.McpClient;
import io.modelcontextprotocol.modern.client.McpSyncClient;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.modern.client.transport.McpClientTransport;
import io.modelcontextprotocol.modern.client.transport.McpHttpRequestCustomizer;
import io.modelcontextprotocol.modern.client.transport.StdioMcpClientTransport;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The Java SDK's API for 2026-07-28. */
final class ModernJavaClient extends JavaClient {
  private final McpClientTransport transport;
  private final McpSyncClient client;

  ModernJavaClient(GatewayAddress address) {
    transport =
        switch (address) {
          case GatewayAddress.Stdio(var command) ->
              StdioMcpClientTransport.builder(server(command)).start();
          case GatewayAddress.Http(var url, var token) ->
              HttpClientMcpTransport.builder(url)
                  .requestCustomizer(
                      McpHttpRequestCustomizer.fromSync(
                          (_, headers, _) -> headers.set("Authorization", "Bearer " + token)))
                  .build();
        };
    client = McpClient.sync(transport).roundTimeout(PATIENCE).build();
  }

  @Override
  public List<String> toolNames() {
    return client.listTools().list().tools().stream().map(tool -> tool.name()).toList();
  }

  @Override
  public JsonNode callTool(String name, Map<String, Object> arguments) {
    return tree(() -> client.tool(name).arguments(arguments).call());
  }

  @Override
  public double firstProgress(String name, Map<String, Object> arguments) {
    client
        .tool(name)
        .arguments(arguments)
        .progress(report -> progress.complete(report.progress()))
        .call();
    return awaitProgress();
  }

  @Override
  public JsonNode readResource(String uri) {
    return tree(() -> client.resource(uri).read());
  }

  @Override
  public JsonNode getPrompt(String name) {
    return tree(() -> client.prompt(name).get());
  }

  @Override
  public void close() {
    if (transport instanceof StdioMcpClientTransport stdio) {
      stdio.close();
    }
  }
}
