package dev.capstile.gateway.door.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.pipeline.ExternalCalls.Report;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.pipeline.Request;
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

  private SamplingCalls() {}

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
      switch (gate.begin(request.getValue(), DEADLINE)) {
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
