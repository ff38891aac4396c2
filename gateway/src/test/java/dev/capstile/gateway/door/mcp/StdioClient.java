package dev.capstile.gateway.door.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.gateway.mcp.Era;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A client on the stdio door, scripted one message at a time. Single quotes stand for double. */
final class StdioClient implements AutoCloseable {
  static final String OUTCOME = "/_meta/dev.capstile~1outcome";

  private final OutputStream toDoor;
  private final BufferedReader fromDoor;
  private final Thread serving;
  private final Era era;
  private final String capabilities;
  private int lastId;

  /** A legacy client has made its handshake when this returns. */
  StdioClient(
      McpDoor door, Identity identity, @Nullable Approver approver, Era era, String capabilities)
      throws IOException {
    this.era = era;
    this.capabilities = capabilities;
    Pipe in = Pipe.open();
    Pipe out = Pipe.open();
    toDoor = Channels.newOutputStream(in.sink());
    fromDoor = new BufferedReader(Channels.newReader(out.source(), UTF_8));
    serving =
        Thread.ofPlatform()
            .daemon()
            .start(
                () ->
                    StdioDoor.serve(
                        door,
                        identity,
                        approver,
                        Channels.newInputStream(in.source()),
                        Channels.newOutputStream(out.sink())));
    if (era == Era.STATEFUL) {
      ask("initialize", "{'protocolVersion':'2025-11-25','capabilities':" + capabilities + "}");
      write("{'jsonrpc':'2.0','method':'notifications/initialized'}");
    }
  }

  static JsonNode json(String text) {
    return Json.MAPPER.readTree(text.replace('\'', '"'));
  }

  /** Makes a request, and returns the next message, whatever it is. */
  JsonNode ask(String method, String params) throws IOException {
    send(method, params);
    return next();
  }

  /** Makes a request, in the envelope of the client's era, and returns its id. */
  int send(String method, String params) throws IOException {
    var body = (ObjectNode) json(params);
    write(
        "{'jsonrpc':'2.0','id':%d,'method':'%s','params':%s}"
            .formatted(
                ++lastId,
                method,
                era == Era.STATELESS ? Era.STATELESS.request(body, json(capabilities)) : body));
    return lastId;
  }

  /** Answers the one question of a legacy request or of an interim result to a call of a tool. */
  JsonNode reply(JsonNode question, String call, String answer) throws IOException {
    if (era == Era.STATEFUL) {
      write("{'jsonrpc':'2.0','id':%s,'result':%s}".formatted(question.get("id"), answer));
      return next();
    }
    var params = (ObjectNode) json(call);
    String key = question.at("/result/inputRequests").propertyNames().iterator().next();
    params
        .set("requestState", question.at("/result/requestState"))
        .putObject("inputResponses")
        .set(key, json(answer));
    return ask("tools/call", params.toString());
  }

  void cancel(int id) throws IOException {
    write("{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':" + id + "}}");
  }

  void write(String line) throws IOException {
    toDoor.write((line.replace('\'', '"') + "\n").getBytes(UTF_8));
  }

  JsonNode next() throws IOException {
    return Json.MAPPER.readTree(fromDoor.readLine());
  }

  /** Asserts that the door has queued nothing: the next message answers a new request. */
  void assertQuiet() throws IOException {
    assertThat(ask("tools/list", "{}").path("id").asInt(-1)).isEqualTo(lastId);
  }

  /** Ends the input, and waits until the door has finished. */
  void hangUp() throws IOException, InterruptedException {
    toDoor.close();
    serving.join();
  }

  @Override
  public void close() throws IOException, InterruptedException {
    try (fromDoor) {
      hangUp();
    }
  }
}
