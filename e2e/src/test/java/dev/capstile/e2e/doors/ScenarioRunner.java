package dev.capstile.e2e.doors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.e2e.support.RecordingService;
import dev.capstile.e2e.support.RecordingService.Received;
import dev.capstile.e2e.support.RecordingService.Response;
import dev.capstile.gateway.contract.CallJson;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.json.Json;
import dev.capstile.ledger.Ledgers;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One door's gateway and ledger, on which scenarios are played one after another. */
final class ScenarioRunner implements AutoCloseable {
  /** The tools behind every door, so that messages which name their addresses are equal. */
  static final class Tools implements AutoCloseable {
    private volatile RecordingService.Behaviour behaviour;
    private final RecordingService notes =
        RecordingService.start(request -> behaviour.answer(request));

    /** Holds a port without listening, so that connections to it are refused. */
    private final Socket down = new Socket();

    Tools() throws IOException {
      down.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
    }

    @Override
    public void close() throws IOException {
      notes.close();
      down.close();
    }
  }

  private final Path folder;
  private final Tools tools;
  private final DoorClient entrance;

  ScenarioRunner(Path folder, Tools tools, Function<Path, DoorClient> door)
      throws IOException, SQLException {
    this.folder = folder;
    this.tools = tools;
    try (InputStream yaml = ScenarioRunner.class.getResourceAsStream("scenarios.yaml")) {
      Files.writeString(
          folder.resolve("capstile.yaml"),
          new String(yaml.readAllBytes(), UTF_8)
              .replace("NOTES_URL", tools.notes.url())
              .replace("DOWN_URL", "http://127.0.0.1:" + tools.down.getLocalPort()));
    }
    plantTheFault(folder.resolve(".capstile/ledger.db"));
    entrance = door.apply(folder);
  }

  /** Asserts that each step goes as the scenario says, and returns all that was to be seen. */
  Transcript play(Scenario scenario) throws Exception {
    int earlierEntries = InProcessCli.audit(folder).size();
    int earlierRequests = tools.notes.received().size();
    List<JsonNode> answers = new ArrayList<>();
    playSteps(scenario, scenario.steps(), answers);
    return new Transcript(
        answers,
        InProcessCli.audit(folder).stream().skip(earlierEntries).toList(),
        receivedAfter(earlierRequests));
  }

  private void playSteps(Scenario scenario, List<ScenarioStep> steps, List<JsonNode> answers)
      throws Exception {
    for (ScenarioStep step : steps) {
      switch (step) {
        case ScenarioStep.Send send -> answers.add(send(scenario, send, answers));
        case ScenarioStep.Decide(var command, var id, var flag) ->
            InProcessCli.run(folder, command, answers.getFirst().path(id).asString(), flag)
                .assertExit(0);
      }
    }
  }

  private JsonNode send(Scenario scenario, ScenarioStep.Send step, List<JsonNode> answers)
      throws Exception {
    String key = step.call().get(Field.IDEMPOTENCY_KEY);
    Call call = step.call().withKey(key == null ? null : scenario.name() + "/" + key);
    var meanwhile =
        new FutureTask<Void>(
            () -> {
              playSteps(scenario, step.meanwhile(), answers);
              return null;
            });
    tools.behaviour =
        _ -> {
          meanwhile.run();
          return step.tool() == null ? Response.HANG_UP : step.tool();
        };
    int earlier = tools.notes.received().size();

    JsonNode answer =
        step.task() == null
            ? entrance.call(call, step.expected())
            : entrance.callInRun(step.task(), call, step.expected());

    assertThat(List.of(answer.path("outcome").asString(), answer.path("reason").asString("")))
        .as("%s", answer)
        .containsExactly(step.expected().outcome(), step.expected().reason());
    assertThat(answer.path("missing"))
        .map(JsonNode::asString)
        .containsExactlyElementsOf(step.expected().missing());
    List<Received> received = receivedAfter(earlier);
    assertThat(received).as("requests at the tool").hasSize(step.tool() == null ? 0 : 1);
    if (step.tool() != null) {
      meanwhile.get();
      assertWholeContract(received.getFirst().body(), call);
    }
    return answer;
  }

  /** The tool gets the call under its own name, and with a key that the gate derives. */
  private static void assertWholeContract(JsonNode body, Call call) {
    String ownName = call.toolName().replace("notes__", "");
    Call expected =
        call.withTarget(ownName, call.args())
            .with(Field.WORKSPACE_ID, DoorClient.WORKSPACE)
            .withKey(body.required("idempotencyKey").asString());
    ObjectNode contract = CallJson.fields(expected).set("args", JsonTrees.of(call.args()));
    // Read back, since a parsed number and a built one are different kinds of node.
    assertThat(body).isEqualTo(Json.MAPPER.readTree(contract.toString()));
  }

  private List<Received> receivedAfter(int earlier) {
    return tools.notes.received().stream().skip(earlier).toList();
  }

  private static void plantTheFault(Path ledger) throws SQLException {
    Ledgers.open(ledger).close();
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + ledger);
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TRIGGER fault BEFORE INSERT ON entries WHEN NEW.run_id = '%s'
          BEGIN SELECT RAISE(ABORT, 'a planted fault'); END
          """
              .formatted(Scenarios.UNRECORDABLE_RUN));
    }
  }

  @Override
  public void close() {
    entrance.close();
  }
}
