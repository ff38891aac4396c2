package dev.capstile.bench.load;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.HashMap;
import java.util.Map;

/** A session of MCP 2025-11-25, which all connections of a run share. */
final class SharedMcpSession {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String ID = "Mcp-Session-Id";
  private static final String INITIALIZE =
      """
      {"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
      "capabilities":{},"clientInfo":{"name":"benchmark","version":"1"}}}\
      """;
  private static final String INITIALIZED =
      "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}";

  final URI uri;
  final Map<String, String> headers;

  SharedMcpSession(ServerUnderLoad subject) throws IOException, InterruptedException {
    uri = subject.server().uri("/mcp");
    headers = new HashMap<>(subject.headers());
    headers.put("Accept", "application/json, text/event-stream");
    headers.put(ID, send("POST", INITIALIZE).headers().firstValue(ID).orElseThrow());
    headers.put("MCP-Protocol-Version", "2025-11-25");
    send("POST", INITIALIZED);
  }

  void end() throws IOException, InterruptedException {
    send("DELETE", "");
  }

  private HttpResponse<String> send(String method, String body)
      throws IOException, InterruptedException {
    var request = HttpRequest.newBuilder(uri).method(method, BodyPublishers.ofString(body));
    headers.forEach(request::header);
    request.header("Content-Type", "application/json");
    HttpResponse<String> response = HTTP.send(request.build(), BodyHandlers.ofString());
    if (response.statusCode() / 100 != 2) {
      throw new BenchmarkFailure(
          uri + " answered " + response.statusCode() + ": " + response.body());
    }
    return response;
  }
}
