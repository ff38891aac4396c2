package dev.capstile.e2e.doors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.e2e.support.ServeProcess;
import dev.capstile.gateway.contract.CallJson;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** {@code POST /v1/tools/call} of a running {@code capstile serve}. */
final class HttpDoorClient implements DoorClient {
  final String token;
  final ServeProcess served;

  HttpDoorClient(Path folder) {
    token = ServeProcess.token(folder, "--agent", AGENT, "--workspace", WORKSPACE);
    served = ServeProcess.start(folder);
  }

  @Override
  public JsonNode call(Call call, ExpectedOutcome expected)
      throws IOException, InterruptedException {
    return call(token, call, expected);
  }

  @Override
  public JsonNode callInRun(String task, Call call, ExpectedOutcome expected)
      throws IOException, InterruptedException {
    return call(startRun(task), call, expected);
  }

  /** The token of a new run. */
  String startRun(String task) throws IOException, InterruptedException {
    String run = served.post("/v1/runs", token, Map.of(), Map.of("task", task)).body();
    return Json.MAPPER.readTree(run).required("token").asString();
  }

  private JsonNode call(String bearer, Call call, ExpectedOutcome expected)
      throws IOException, InterruptedException {
    ServeProcess.Answer answer =
        served.call(bearer, CallJson.fields(call).set("args", JsonTrees.of(call.args())));
    assertThat(answer.status()).as("%s", answer).isEqualTo(expected.status());
    return answer.body();
  }

  @Override
  public void close() {
    served.close();
  }
}
