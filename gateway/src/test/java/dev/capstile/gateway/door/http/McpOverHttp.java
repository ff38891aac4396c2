package dev.capstile.gateway.door.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** A bare client of {@code /mcp}. JSON is written with single quotes, and every id is 1. */
final class McpOverHttp {
  static final String SCRIPTED = "{'name':'scripted','_meta':{'progressToken':'p'}}";

  /** Sent with every request, in place of the usual ones; an empty one is left out. */
  final Map<String, String> headers = new LinkedHashMap<>();

  private final HttpDoorFixture rig;
  private final String url;

  McpOverHttp(HttpDoorFixture rig, String token) {
    this(rig, rig.door, token);
  }

  McpOverHttp(HttpDoorFixture rig, HttpDoor door, String token) {
    this.rig = rig;
    this.url = door.url() + "/mcp";
    headers.put("Authorization", "Bearer " + token);
    headers.put("Accept", "application/json, text/event-stream");
  }

  /** A tool that reports progress, and then waits for its caller to give up. */
  static ToolReply untilCancelled(ToolInvocation invocation) throws InterruptedException {
    var cancelled = new CountDownLatch(1);
    invocation.cancellation().whenCancelled(cancelled::countDown);
    progress(invocation, 1);
    cancelled.await();
    return new ToolReply.Failed("cancelled", null);
  }

  static void progress(ToolInvocation invocation, int progress) {
    client(invocation).tell("notifications/progress", JsonTrees.object().put("progress", progress));
  }

  static CallingClient client(ToolInvocation invocation) {
    return (CallingClient) invocation.client();
  }

  static ObjectNode json(String text) {
    return (ObjectNode) Json.MAPPER.readTree(text.replace('\'', '"'));
  }

  static String request(String method, Object params) {
    return "{'jsonrpc':'2.0','id':1,'method':'%s','params':%s}".formatted(method, params);
  }

  McpOverHttp initialize(String revision) throws Exception {
    String hello = "{'protocolVersion':'" + revision + "','capabilities':{'elicitation':{}}}";
    try (Response response = post(request("initialize", hello))) {
      headers.put("Mcp-Session-Id", response.header("Mcp-Session-Id"));
      response.next();
    }
    post("{'jsonrpc':'2.0','method':'notifications/initialized'}").close();
    return this;
  }

  Response modern(String method, String params) throws Exception {
    ObjectNode wrapped = Era.STATELESS.request(json(params), JsonTrees.object());
    var usual = new LinkedHashMap<String, String>();
    usual.put("MCP-Protocol-Version", StatelessEra.REVISION);
    usual.put("Mcp-Method", method);
    usual.put("Mcp-Name", wrapped.path("name").asString(""));
    return send("POST", request(method, wrapped), usual);
  }

  Response post(String body) throws Exception {
    return send("POST", body, new LinkedHashMap<>());
  }

  Response send(String method) throws Exception {
    return send(method, "", new LinkedHashMap<>());
  }

  private Response send(String method, String body, Map<String, String> all) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create(url))
            .method(method, BodyPublishers.ofString(body.replace('\'', '"')));
    all.putAll(headers);
    all.values().removeIf(String::isEmpty);
    all.forEach(request::header);
    return new Response(
        rig.client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream()));
  }

  /** Closing it before its end hangs up. */
  static final class Response implements AutoCloseable {
    private final HttpResponse<InputStream> http;
    private final BufferedReader lines;

    Response(HttpResponse<InputStream> http) {
      this.http = http;
      this.lines = new BufferedReader(new InputStreamReader(http.body(), UTF_8));
    }

    String header(String name) {
      return http.headers().firstValue(name).orElse("");
    }

    /** The next message, of a stream or not; a missing node at the end. */
    JsonNode next() throws IOException {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (line.matches("(data: )?[{\\[].*")) {
          return Json.MAPPER.readTree(line.replaceFirst("^data: ", ""));
        }
      }
      return MissingNode.getInstance();
    }

    /** The status, and the error's code or the gate's outcome if there is one. */
    String gist() throws IOException {
      JsonNode message = next();
      return (http.statusCode()
              + " "
              + message.at("/error/code").asString("")
              + message.at("/result/_meta/dev.capstile~1outcome/outcome").asString(""))
          .strip();
    }

    @Override
    public void close() throws IOException {
      lines.close();
    }
  }
}
