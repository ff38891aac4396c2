package dev.capstile.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.Node;
import dev.capstile.e2e.support.Postgres;
import dev.capstile.e2e.support.RecordingService;
import dev.capstile.e2e.support.RunningProcess;
import dev.capstile.gateway.door.http.HttpDoor;
import dev.capstile.gateway.door.http.ListenAddress;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.service.gate.Gate;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The gateways that the browser's scenarios look at, and all that a scenario can have them do. */
final class BrowsedGateways implements AutoCloseable {
  /** With those of the configuration, there are 50. */
  private static final int MORE_AGENTS = 40;

  private final Path folder;
  private final Postgres database;
  private final RecordingService shop = RecordingService.start(BrowsedGateways::refund);
  private final List<RunningGate> nodes = new ArrayList<>();
  private final List<String> urls = new ArrayList<>();
  private HttpDoor firstDoor;
  private int calls;

  /** Two nodes if there is a database, and one on SQLite if that is null. */
  BrowsedGateways(Path folder, Postgres database) throws IOException {
    this.folder = folder;
    this.database = database;
    Files.createDirectory(folder.resolve("project"));
    Path file = folder.resolve("capstile.yaml");
    try (InputStream in = BrowsedGateways.class.getResourceAsStream("capstile.yaml")) {
      Files.writeString(
          file,
          new String(in.readAllBytes(), UTF_8)
                  .replace("STORE", database == null ? "ledger.db" : database.url())
                  .replace("SHOP", shop.url())
                  .replace("FILESYSTEM", Json.write(Node.filesystemServer().toString()))
              + IntStream.range(0, MORE_AGENTS)
                  .mapToObj("  idle-%d: {}\n"::formatted)
                  .collect(Collectors.joining()));
    }
    while (nodes.size() < (database == null ? 1 : 2)) {
      nodes.add(RunningGate.start(Installation.load(file)));
      HttpDoor door = nodes.getLast().serve(ListenAddress.parse("0"));
      firstDoor = firstDoor == null ? door : firstDoor;
      urls.add(door.url());
    }
  }

  List<String> urls() {
    return urls;
  }

  /** Does what a scenario asks for. */
  Object answer(JsonNode asked) throws IOException, SQLException, Refusal {
    if (asked.has("cli")) {
      String[] words =
          asked.get("cli").valueStream().map(JsonNode::asString).toArray(String[]::new);
      return InProcessCli.run(folder, words).assertExit(asked.path("exit").asInt(0)).out().strip();
    }
    if (asked.has("linkFor")) {
      return nodes
          .getFirst()
          .http()
          .signInLink(firstDoor, new Operator(asked.get("linkFor").asString()));
    }
    if (asked.has("shop")) {
      return shop.received().stream().map(RecordingService.Received::body).toList();
    }
    for (Map.Entry<String, JsonNode> file : asked.path("files").properties()) {
      Path path = folder.resolve("project").resolve(file.getKey());
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.getValue().asString());
    }
    List<Object> outcomes = new ArrayList<>();
    for (JsonNode call : asked.path("calls")) {
      outcomes.add(call(call));
    }
    return outcomes;
  }

  @Override
  public void close() {
    try (database;
        shop) {
      nodes.forEach(RunningGate::close);
    }
  }

  /** The nodes take turns, unless the call names one. */
  private Object call(JsonNode asked) throws SQLException, Refusal {
    Gate gate = nodes.get(Math.floorMod(asked.path("node").asInt(calls++), nodes.size())).gate();
    Identity caller =
        Identity.of(asked.get("agent").asString())
            .bind(Field.ACTOR_ID, asked.path("actor").asString(null));
    if (asked.has("task")) {
      caller =
          gate.startRun(
              caller,
              gate.task(asked.get("task").asString(), Map.of("order", "1")),
              Duration.ofHours(1),
              (_, _) -> {});
    }
    Call call =
        Call.of(
            asked.get("tool").asString(), Json.asObject(Json.parse(asked.get("args").toString())));
    call = asked.has("key") ? call.withKey(asked.get("key").asString()) : call;
    call = asked.has("run") ? call.with(Field.RUN_ID, asked.get("run").asString()) : call;
    Request request =
        Request.of(
                Door.valueOf(asked.path("door").asString("cli").toUpperCase(Locale.ROOT)),
                caller,
                call)
            .with(
                new ApprovalOptions(
                    asked.has("waits") ? RunningProcess.PATIENCE : Duration.ZERO, null));
    if (asked.has("door")) {
      return gate.begin(request, Duration.ofHours(1)).toString();
    }
    if (asked.has("waits")) {
      Thread.startVirtualThread(() -> gate.run(request));
      return Map.of();
    }
    Outcome outcome = gate.run(request).outcome();
    if (asked.has("minutesAgo")) {
      backdate(outcome.callId(), Duration.ofMinutes(asked.get("minutesAgo").asLong()));
    }
    return OutcomeJson.json(outcome);
  }

  /** A gate takes its time from the database. This breaks the chain, which no scenario verifies. */
  private void backdate(String callId, Duration age) throws SQLException {
    String url =
        database == null
            ? "jdbc:sqlite:" + folder.resolve("ledger.db") + "?busy_timeout=60000"
            : database.url();
    try (Connection connection = DriverManager.getConnection(url);
        PreparedStatement update =
            connection.prepareStatement("UPDATE entries SET time = ? WHERE call_id = ?")) {
      update.setString(1, AuditTime.format(Instant.now().minus(age)));
      update.setString(2, callId);
      update.executeUpdate();
    }
  }

  private static RecordingService.Response refund(RecordingService.Received call) {
    return call.body().at("/args/order").asString("").startsWith("lost")
        ? RecordingService.Response.HANG_UP
        : RecordingService.Response.ok("done");
  }
}
