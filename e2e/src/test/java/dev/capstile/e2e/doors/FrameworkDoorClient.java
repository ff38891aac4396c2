package dev.capstile.e2e.doors;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.NoEffectException;
import dev.capstile.Task;
import dev.capstile.audit.AuditEntry;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.e2e.frameworks.ModelScript;
import dev.capstile.e2e.frameworks.ToolLoop;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.Upstreams;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.ledger.Ledgers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A framework's tool-calling loop, whose tools pass each call on to the same service as the other
 * doors reach. A model is not told the id of a call that succeeds, so that comes from the audit.
 */
abstract class FrameworkDoorClient implements DoorClient {
  static final String ANY_ARGUMENTS =
      "{\"type\":\"object\",\"properties\":{},\"additionalProperties\":true}";

  private static final Caller CALLER = Caller.agent(AGENT).inWorkspace(WORKSPACE);

  private final Upstreams upstreams = new Upstreams();
  private final List<GatedTool> tools;
  private final Ledger ledger;
  private final Harness harness;

  FrameworkDoorClient(Path folder) {
    Path file = folder.resolve("capstile.yaml");
    YamlNode servers = ConfigurationFile.load(file, System::getenv).root().require("servers");
    tools = upstreams.configure(ServerSpec.readAll(servers, folder)).list();
    ledger = Ledgers.open(folder.resolve(".capstile/ledger.db"));
    harness = Harness.builder(ledger).configuration(file).build();
  }

  /** The loop, with a framework's tool for each of these, whose work is {@link #send}. */
  abstract ToolLoop loop(Harness harness, List<GatedTool> tools);

  /** The service's answer, or the exception by which a Java tool tells of its absence. */
  static ToolReply send(GatedTool tool, Call call) {
    ToolReply reply;
    try {
      reply =
          tool.runner()
              .run(
                  new ToolInvocation(
                      AGENT,
                      call.withTarget(tool.ownName(), call.args()),
                      new Cancellation(),
                      false,
                      Traceparent.STAND_IN));
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
    return switch (reply) {
      case ToolReply.Done _, ToolReply.Failed _ -> reply;
      case ToolReply.NotReached unrun -> throw new NoEffectException(unrun.message());
      case ToolReply.Lost lost -> throw new IllegalStateException(lost.message());
    };
  }

  @Override
  public JsonNode call(Call call, ExpectedOutcome expected) {
    return play(CALLER, call);
  }

  @Override
  public JsonNode callInRun(String task, Call call, ExpectedOutcome expected) {
    return play(
        harness.startRun(CALLER, Task.configured(task), Duration.ofHours(1)).caller(), call);
  }

  private JsonNode play(Caller caller, Call call) {
    var script =
        new ModelScript(
            new ModelScript.Asked("the-model's-id", call.toolName(), Json.write(call.args())));
    loop(harness, tools)
        .play(
            script,
            ToolLoop.Mode.PLAIN,
            caller,
            asked -> call.withTarget(asked.toolName(), asked.args()));
    JsonNode heard = Json.MAPPER.readTree(script.text());
    if (heard.has("outcome")) {
      return heard;
    }
    List<AuditEntry> audit = new ArrayList<>();
    ledger.forEachCall(audit::add);
    audit.removeIf(entry -> !entry.outcome().equals("success"));
    return JsonTrees.object()
        .put("outcome", "success")
        .put("callId", audit.getLast().callId())
        .set("result", heard);
  }

  @Override
  public void close() {
    upstreams.close();
    ledger.close();
  }
}
