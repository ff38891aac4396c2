package dev.capstile.gateway.door.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.pipeline.ExternalCalls.Report;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.service.gate.Gate;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/**
 * A server's requests to use the client's model. Each costs the client money, so it is a call of
 * its own, which begins before the client is asked and finishes with the client's answer.
 */
final class SamplingCalls {
  /** Matters only if this process dies, as the wait for the client ends long before. */
  private static final Duration DEADLINE = Duration.ofHours(1);

  /** The parameters that conditions, limits and approvers see. */
  private static final String[] ARGUMENTS = {
    "messages", "systemPrompt", "maxTokens", "modelPreferences", "includeContext", "tools"
  };

  private static final NeedSpec NEED =
      new NeedSpec("mcp.sampling on {server}", null, false, Origin.CODE);

  private SamplingCalls() {}

  /** A request for sampling as a call of its own, in the same run as the call that caused it. */
  static Call call(Call cause, String server, JsonNode params) {
    var args = JsonTrees.shallowCopy(params).retain(ARGUMENTS).put("server", "server:" + server);
    return cause
        .withTarget(server + "/" + Mcp.SAMPLE, JsonTrees.toMap(args))
        .with(Field.IDEMPOTENCY_KEY, null)
        .withDryRun(false);
  }

  /**
   * Asks the client if the gate allows all of the requests, and otherwise returns the refusal.
   *
   * @param requests by the name of the server's question
   * @param answers whether the client's answer includes the question of this name
   */
  static RpcResponse ask(
      Gate gate,
      Map<String, Request> requests,
      Supplier<RpcResponse> askClient,
      BiPredicate<JsonNode, String> answers) {
    Map<String, String> callIds = new HashMap<>();
    for (var request : requests.entrySet()) {
      String name = request.getValue().call().toolName();
      var tool =
          GatedTool.external(
              name,
              Mapping.builder("", name)
                  .effect(Effect.READ)
                  .need(NEED)
                  .label(labels -> labels.withResult(ToolLabels.Trust.TRUSTED))
                  .build());
      switch (gate.begin(request.getValue().withTool(tool), DEADLINE)) {
        case Permission.Granted(var callId) -> callIds.put(request.getKey(), callId);
        case Permission.Refused(var outcome) -> {
          callIds.values().forEach(unsent -> gate.finish(unsent, Report.FAILED));
          return new RpcResponse.Refused(
              ServerResults.FROM_GATE, requireNonNull(OutcomeJson.message(outcome)));
        }
      }
    }
    RpcResponse answer = askClient.get();
    callIds.forEach(
        (name, callId) ->
            gate.finish(
                callId,
                switch (answer) {
                  case RpcResponse.Value(var value) ->
                      answers.test(value, name) ? Report.SUCCEEDED : Report.NONE;
                  case RpcResponse.Refused _, RpcResponse.Unsent _ -> Report.FAILED;
                  case RpcResponse.TooLarge _, RpcResponse.Missing _ -> Report.NONE;
                }));
    return answer;
  }
}
