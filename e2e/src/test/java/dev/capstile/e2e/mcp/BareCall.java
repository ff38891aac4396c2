package dev.capstile.e2e.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.internal.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A modern {@code tools/call} with no SDK, for ids and sizes that an SDK would not let through. */
public record BareCall(long id, String tool, Map<String, ?> arguments, Map<String, String> fields) {
  private static final String REVISION = "2026-07-28";
  private static final String METHOD = "tools/call";

  /** A call that claims none of the contract's fields. */
  BareCall(long id, String tool, Map<String, ?> arguments) {
    this(id, tool, arguments, Map.of());
  }

  ObjectNode message() {
    Map<String, ?> meta =
        Map.of(
            "io.modelcontextprotocol/protocolVersion",
            REVISION,
            "io.modelcontextprotocol/clientCapabilities",
            Map.of(),
            "dev.capstile/call",
            fields);
    Map<String, ?> params = Map.of("name", tool, "arguments", arguments, "_meta", meta);
    return Json.MAPPER.valueToTree(
        Map.of("jsonrpc", "2.0", "id", id, "method", METHOD, "params", params));
  }

  /** Writes the call to {@code capstile mcp}, and returns the response. */
  JsonNode sendTo(RunningProcess gateway) {
    gateway.sendLine(message().toString());
    return nextResponse(gateway);
  }

  /**
   * Posts the call to {@code /mcp} once, and returns the response, which may have come as an event.
   * It counts as soon as it is whole, even if the gateway dies before it ends the stream.
   *
   * @throws IOException if no response came
   */
  public JsonNode postTo(ServeProcess gateway, String token) throws IOException {
    byte[] body = message().toString().getBytes(UTF_8);
    var post =
        (HttpURLConnection)
            gateway.address().resolve("/mcp").toURL().openConnection(Proxy.NO_PROXY);
    Map.of(
            "Authorization",
            "Bearer " + token,
            "Content-Type",
            "application/json",
            "Accept",
            "application/json, text/event-stream",
            "MCP-Protocol-Version",
            REVISION,
            "Mcp-Method",
            METHOD,
            "Mcp-Name",
            tool)
        .forEach(post::setRequestProperty);
    post.setReadTimeout((int) RunningProcess.PATIENCE.toMillis());
    post.setDoOutput(true);
    post.setFixedLengthStreamingMode(body.length); // A streamed body is never sent again.
    try (OutputStream request = post.getOutputStream()) {
      request.write(body);
    }
    InputStream response =
        post.getResponseCode() < 400 ? post.getInputStream() : post.getErrorStream();
    try (var reader = new BufferedReader(new InputStreamReader(response, UTF_8))) {
      return firstResponse(
          reader
              .lines()
              .map(line -> line.replaceFirst("^data: ?", ""))
              .filter(line -> line.startsWith("{")));
    } catch (UncheckedIOException | JacksonException | NoSuchElementException cutOff) {
      throw new IOException("the response was cut off", cutOff);
    }
  }

  static JsonNode nextResponse(RunningProcess gateway) {
    return firstResponse(Stream.generate(gateway::nextLine));
  }

  private static JsonNode firstResponse(Stream<String> messages) {
    return messages
        .map(Json.MAPPER::readTree)
        .filter(one -> one.has("id"))
        .findFirst()
        .orElseThrow();
  }
}
