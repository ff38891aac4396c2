package dev.capstile.gateway.door.mcp;

import dev.capstile.call.Call;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.ClientCapabilities;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.LogLevel;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.pipeline.CallResult;
import dev.capstile.internal.pipeline.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes one MCP call through the gate. While the call runs, it stands for the client: it relays the
 * server's progress and questions, as far as the client and the gate allow them.
 */
final class RelayedClient implements CallingClient {

  private final McpDoor door;
  private final CallRounds rounds;
  private final McpRequest first;
  private final Call call;
  private final @Nullable Approver approver;
  private final @Nullable Cancellation subscription;

  RelayedClient(
      McpDoor door,
      CallRounds rounds,
      Call call,
      @Nullable Approver approver,
      @Nullable Cancellation subscription) {
    this.door = door;
    this.rounds = rounds;
    this.first = rounds.first;
    this.call = call;
    this.approver = approver;
    this.subscription = subscription;
  }

  /** Takes a call of this client's through the gate. */
  CallResult runTool(Call made, DeliveryReceipt receipt) {
    return door.gate.run(request(made).with(receipt).withClient(this));
  }

  private Request request(Call made) {
    ApprovalOptions approvalOptions =
        ApprovalForm.approvalOptions(approver, rounds).orElse(first.requester().approvalOptions());
    return Request.of(Door.MCP, first.identity(), made)
        .withHints(first.hints(), first.parent().orElse(null))
        .with(approvalOptions);
  }

  @Override
  public Era era() {
    return first.era();
  }

  @Override
  public Object session() {
    return first.sessionCaller();
  }

  @Override
  public @Nullable String sessionId() {
    return first.session().id().orElse(null);
  }

  @Override
  public Optional<Cancellation> subscription() {
    return Optional.ofNullable(subscription);
  }

  @Override
  public JsonNode capabilities() {
    return first.capabilities();
  }

  /**
   * Without {@code task}, which the gate could not follow, and {@code requestState}, which is ours.
   */
  @Override
  public JsonNode params() {
    return JsonTrees.shallowCopy(first.params())
        .remove(List.of("task", StatelessEra.REQUEST_STATE));
  }

  @Override
  public void tell(String method, JsonNode params) {
    rounds.ifOpen(
        open -> {
          JsonNode token = open.meta().path(Mcp.PROGRESS_TOKEN);
          LogLevel level = open.logLevel().get();
          if (method.equals(Mcp.PROGRESS) && (token.isString() || token.isNumber())) {
            open.channel()
                .tell(method, JsonTrees.shallowCopy(params).set(Mcp.PROGRESS_TOKEN, token));
          } else if ((method.equals(Mcp.LOG) && level != null && level.admits(params))
              || (method.equals(Mcp.ELICITED) && !era().asksInResults())) {
            open.channel().tell(method, params);
          }
        });
  }

  @Override
  public RpcResponse ask(String server, String method, JsonNode params, Cancellation cancellation) {
    if (era().asksInResults()) {
      return acrossEras(server);
    }
    Map<String, Request> sampling =
        method.equals(Mcp.SAMPLE) ? Map.of(method, sampling(server, params)) : Map.of();
    Supplier<RpcResponse> ask = () -> rounds.ask(method, params, cancellation);
    return undeclared(method, params)
        .orElseGet(() -> SamplingCalls.ask(door.gate, sampling, ask, (_, _) -> true));
  }

  @Override
  public RpcResponse requireInput(String server, JsonNode interim) {
    if (!era().asksInResults()) {
      return acrossEras(server);
    }
    JsonNode questions = interim.path(StatelessEra.INPUT_REQUESTS);
    if (!era().canAskDuring(first.method())
        || !(questions.isObject() || questions.isMissingNode())) {
      return new RpcResponse.Refused(
          RpcException.INTERNAL_ERROR,
          server + " asked for input in a way that MCP does not allow");
    }
    Map<String, Request> sampling = new LinkedHashMap<>();
    for (var question : questions.properties()) {
      String method = question.getValue().path("method").stringValue("");
      JsonNode params = question.getValue().path("params");
      Optional<RpcResponse> refusal = undeclared(method, params);
      if (refusal.isPresent()) {
        return refusal.get();
      }
      if (method.equals(Mcp.SAMPLE)) {
        sampling.put(question.getKey(), sampling(server, params));
      }
    }
    return SamplingCalls.ask(
        door.gate,
        sampling,
        () -> rounds.park(withoutOutcome(interim)),
        (continuation, name) -> continuation.path(StatelessEra.INPUT_RESPONSES).has(name));
  }

  private Optional<RpcResponse> undeclared(String method, JsonNode params) {
    if (!List.of(Mcp.ELICIT, Mcp.SAMPLE, Mcp.LIST_ROOTS).contains(method)) {
      return Optional.of(
          new RpcResponse.Refused(
              RpcException.METHOD_NOT_FOUND, "the gateway does not pass on such a request"));
    }
    return ClientCapabilities.lacking(capabilities(), method, params)
        .map(
            required ->
                new RpcResponse.Refused(
                    era().missingCapabilityCode(),
                    "the client has not declared the capability for " + method,
                    JsonTrees.object().set("requiredCapabilities", required)));
  }

  private Request sampling(String server, JsonNode params) {
    return request(SamplingCalls.call(call, server, params));
  }

  private static RpcResponse acrossEras(String server) {
    return new RpcResponse.Refused(
        RpcException.METHOD_NOT_FOUND,
        server
            + " asked the client for input, but only one of them speaks MCP "
            + StatelessEra.REVISION
            + ", and the gateway does not translate elicitation or sampling");
  }

  private static ObjectNode withoutOutcome(JsonNode interim) {
    ObjectNode result = JsonTrees.shallowCopy(interim);
    return result.set(
        "_meta", JsonTrees.shallowCopy(interim.path("_meta")).without(Mcp.OUTCOME_KEY));
  }
}
