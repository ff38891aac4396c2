package dev.capstile.app.cli.acp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import tools.jackson.databind.JsonNode;

/** An editor or an agent that a test plays line by line. Its JSON has single quotes. */
final class ScriptedAcpPeer {
  private final OutputStream out;
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();

  ScriptedAcpPeer(InProcessPipe cable) {
    out = Channels.newOutputStream(cable.back().sink());
    var in = new BufferedReader(Channels.newReader(cable.there().source(), UTF_8));
    Thread.ofPlatform().daemon().start(() -> in.lines().forEach(lines::add));
  }

  static JsonNode json(String text) {
    return Json.MAPPER.readTree(text.replace('\'', '"'));
  }

  static String text(JsonNode json, String pointer) {
    return json.at(pointer).asString("");
  }

  void write(String line) throws IOException {
    out.write((line.replace('\'', '"') + "\n").getBytes(UTF_8));
  }

  void ask(Object id, String method, String params) throws IOException {
    write("{'jsonrpc':'2.0','id':%s,'method':'%s','params':%s}".formatted(id, method, params));
  }

  void tell(String method, String params) throws IOException {
    write("{'jsonrpc':'2.0','method':'%s','params':%s}".formatted(method, params));
  }

  void answer(JsonNode request, String result) throws IOException {
    write("{'jsonrpc':'2.0','id':%s,'result':%s}".formatted(request.path("id"), result));
  }

  void refuse(JsonNode request, String error) throws IOException {
    write("{'jsonrpc':'2.0','id':%s,'error':%s}".formatted(request.path("id"), error));
  }

  void choose(JsonNode question, String optionId) throws IOException {
    answer(question, "{'outcome':{'outcome':'selected','optionId':'%s'}}".formatted(optionId));
  }

  String nextLine() throws InterruptedException {
    String line = lines.poll(30, SECONDS);
    assertThat(line).as("the next message").isNotNull();
    return line;
  }

  JsonNode next() throws InterruptedException {
    return Json.MAPPER.readTree(nextLine());
  }

  /** The next message, which must be of this method. */
  JsonNode next(String method) throws InterruptedException {
    JsonNode message = next();
    assertThat(text(message, "/method")).as("%s", message).isEqualTo(method);
    return message;
  }

  void leave() throws IOException {
    out.close();
  }
}
