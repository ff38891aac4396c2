package dev.capstile.e2e.doors;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.e2e.support.InProcessCli;
import dev.capstile.internal.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** {@code capstile call}, one run of the command for each call. */
record CliDoorClient(Path folder) implements DoorClient {
  @Override
  public JsonNode call(Call call, ExpectedOutcome expected) {
    return call(List.of(), call, expected);
  }

  @Override
  public JsonNode callInRun(String task, Call call, ExpectedOutcome expected) {
    return call(List.of("--task", task), call, expected);
  }

  private JsonNode call(List<String> flags, Call call, ExpectedOutcome expected) {
    var words = new ArrayList<>(List.of("call", "--json", "--agent", AGENT));
    words.addAll(flags);
    words.addAll(List.of(call.toolName(), Json.write(call.args())));
    call.with(Field.WORKSPACE_ID, WORKSPACE)
        .fields()
        .forEach((field, value) -> words.add(flag(field) + "=" + value));
    if (call.dryRun()) {
      words.add("--dry-run");
    }
    return Json.MAPPER.readTree(
        InProcessCli.run(folder, words.toArray(String[]::new))
            .assertExit(expected.exitCode())
            .out());
  }

  private static String flag(Field field) {
    return switch (field) {
      case ACTOR_ID -> "--actor";
      case WORKSPACE_ID -> "--workspace";
      case DOCUMENT_ID -> "--document";
      case SESSION_ID -> "--session";
      case RUN_ID -> "--run";
      case TOOL_CALL_ID -> "--tool-call";
      case TRACE_ID -> "--trace";
      case IDEMPOTENCY_KEY -> "--key";
    };
  }
}
