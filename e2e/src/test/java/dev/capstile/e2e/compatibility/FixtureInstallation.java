package dev.capstile.e2e.compatibility;

import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.ProcessResult;
import dev.capstile.e2e.support.RecordingService;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.gateway.door.http.ListenAddress;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A fixture's installation in a scratch folder, with its database and the service behind it. */
final class FixtureInstallation implements AutoCloseable {
  final Path folder;
  final FixtureDatabase database;

  /** Stands for the shop and for the webhook. */
  final RecordingService service;

  FixtureInstallation(Path folder, String kind, RecordingService.Behaviour behaviour)
      throws IOException, SQLException {
    this.folder = folder;
    database = FixtureDatabase.open(kind, folder);
    service = RecordingService.start(behaviour);
    Path variables = Files.createDirectories(folder.resolve(".capstile/secrets"));
    Files.writeString(variables.resolve("FIXTURE_STORE"), database.store());
    Files.writeString(variables.resolve("FIXTURE_SERVICE"), service.url());
  }

  /** Words are split at spaces, and one that starts with {@code ./} is a file of the folder. */
  ProcessResult run(String words, String... more) {
    Stream<String> split =
        Stream.of(words.split(" "))
            .map(word -> word.startsWith("./") ? folder.resolve(word).toString() : word);
    return InProcessCli.run(folder, Stream.concat(split, Stream.of(more)).toArray(String[]::new));
  }

  /** What a command that must succeed prints. */
  String out(String words, String... more) {
    return run(words, more).assertExit(0).out().strip();
  }

  List<JsonNode> list(String words) {
    return out(words + " --json").lines().map(Json.MAPPER::readTree).toList();
  }

  /** The audit keeps the project, which must not be a folder of this machine. */
  JsonNode call(String agent, String tool, Map<String, ?> args, String... flags) {
    String[] rest =
        Stream.concat(Stream.of(Json.write(args)), Stream.of(flags)).toArray(String[]::new);
    ProcessResult finished =
        run(
            "call --json --project / --actor ann --workspace acme --agent " + agent + " " + tool,
            rest);
    return Json.MAPPER.readTree(
        finished.out().isBlank() ? Json.write(finished.err()) : finished.out());
  }

  /** A refund whose key is its order. */
  JsonNode refund(String order, int amount) {
    return call("support", "shop__refund", refundOf(order, amount), "--key", order);
  }

  /** With text and a number that a careless migration would change. */
  static Map<String, Object> refundOf(String order, int amount) {
    return Map.of("order", order, "amount", amount, "note", "Zoë's 返金\n", "id", 9007199254740993L);
  }

  /** The body of a write over HTTP, whose key is its order. */
  static String refundOverHttp(String order) {
    return Json.write(
        Map.of(
            "toolName", "shop__refund",
            "args", refundOf(order, 1),
            "documentId", "document",
            "sessionId", "session",
            "toolCallId", "call",
            "traceId", "trace",
            "idempotencyKey", order));
  }

  /** Has the MCP server describe its tool in another way. */
  void rewordTool() throws IOException {
    edit("notes-server.sh", "Reads a", "Reads a whole");
  }

  void edit(String name, String from, String to) throws IOException {
    Path file = folder.resolve(name);
    Files.writeString(file, Files.readString(file).replace(from, to));
  }

  Installation installation() {
    return Installation.load(folder.resolve("capstile.yaml"));
  }

  /** As {@code capstile serve}, within this JVM. */
  Serving serve() throws IOException {
    RunningGate gate = RunningGate.start(installation());
    String url = gate.serve(new ListenAddress("127.0.0.1", 0)).url();
    gate.watch();
    return new Serving(gate, url);
  }

  @Override
  public void close() {
    service.close();
    database.close();
  }

  record Serving(RunningGate gate, String url) implements AutoCloseable {
    private static final HttpClient CLIENT =
        HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    HttpResponse<String> get(String route, String header, String value) {
      return send(request(route).header(header, value));
    }

    HttpResponse<String> post(String route, String token, String body) {
      return send(
          request(route)
              .header("Authorization", "Bearer " + token)
              .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    HttpResponse<String> signIn(String key) {
      return send(request("/sign-in").POST(HttpRequest.BodyPublishers.ofString("key=" + key)));
    }

    private HttpRequest.Builder request(String route) {
      return HttpRequest.newBuilder(URI.create(url + route))
          .version(HttpClient.Version.HTTP_1_1)
          .timeout(RunningProcess.PATIENCE);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
      return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
    }

    @Override
    public void close() {
      gate.close();
    }
  }
}
