package dev.capstile.gateway.door.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.ClientCapabilities;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.LogLevel;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.Modern;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.OutcomeJson;
import dev.capstile.internal.pipeline.CallResult;
import dev.capstile.internal.pipeline.Request;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The client behind one call. It passes on what the client asked for and the gate allows. */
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
    ApprovalOptions asking =
        ApprovalForm.asking(approver, rounds).orElse(first.requester().asking());
    return door.gate.run(
        Request.of(Door.MCP, first.identity(), made)
            .withHints(first.hints(), first.parent().orElse(null))
            .with(receipt)
            .withClient(this)
            .with(asking));
  }

  @Override
  public Era era() {
    return first.era();
  }

  @Override
  public Object session() {
    return first.seat();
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
    return JsonTrees.shallowCopy(first.params()).remove(List.of("task", Modern.REQUEST_STATE));
  }

  @Override
  public void tell(String method, JsonNode params) {
    rounds.ifOpen(
        open -> {
          JsonNode token = open.meta().path(Mcp.PROGRESS_TOKEN);
          LogLevel level = open.logLevel().get();
          if (method.equals(Mcp.PROGRESS) && (token.isString() || token.isNumber())) {
            open.back().tell(method, JsonTrees.shallowCopy(params).set(Mcp.PROGRESS_TOKEN, token));
          } else if ((method.equals(Mcp.LOG) && level != null && level.admits(params))
              || (method.equals(Mcp.ELICITED) && era() == Era.LEGACY)) {
            open.back().tell(method, params);
          }
        });
  }

  @Override
  public RpcResponse ask(String server, String method, JsonNode params, Cancellation cancellation) {
    if (era() != Era.LEGACY) {
      return acrossEras(server);
    }
    return undeclared(method, params)
        .or(() -> forbidden(server, method, params))
        .orElseGet(() -> rounds.ask(method, params, cancellation));
  }

  @Override
  public RpcResponse requireInput(String server, JsonNode interim) {
    if (era() != Era.MODERN) {
      return acrossEras(server);
    }
    JsonNode questions = interim.path(Modern.INPUT_REQUESTS);
    if (!Modern.hasRounds(first.method()) || !(questions.isObject() || questions.isMissingNode())) {
      return new RpcResponse.Refused(
          RpcException.INTERNAL_ERROR,
          server + " asked for input in a way that MCP does not allow");
    }
    // No sampling is charged for a round that the client could not answer.
    return firstObjection(questions, one -> undeclared(method(one), one.path("params")))
        .or(
            () ->
                firstObjection(
                    questions, one -> forbidden(server, method(one), one.path("params"))))
        .orElseGet(() -> rounds.park(withoutOutcome(interim)));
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
                    era() == Era.MODERN ? Modern.MISSING_CAPABILITY : RpcException.METHOD_NOT_FOUND,
                    "the client has not declared the capability for " + method,
                    JsonTrees.object().set("requiredCapabilities", required)));
  }

  /** Sampling spends the client's model, so it is a call of its own, in the same run. */
  private Optional<RpcResponse> forbidden(String server, String method, JsonNode params) {
    if (!method.equals(Mcp.SAMPLE)) {
      return Optional.empty();
    }
    Call sampling = door.directory.sampling(server, params);
    var receipt = new DeliveryReceipt();
    Outcome outcome =
        runTool(
                call.withTarget(sampling.toolName(), sampling.args())
                    .with(Field.IDEMPOTENCY_KEY, null)
                    .withDryRun(false),
                receipt)
            .outcome();
    receipt.deliver();
    return outcome instanceof Outcome.Success
        ? Optional.empty()
        : Optional.of(
            new RpcResponse.Refused(
                ServerResults.FROM_GATE, requireNonNull(OutcomeJson.message(outcome))));
  }

  private static RpcResponse acrossEras(String server) {
    return new RpcResponse.Refused(
        RpcException.METHOD_NOT_FOUND,
        server
            + " asked the client for input, but only one of them speaks MCP "
            + Modern.REVISION
            + ", and the gateway does not translate elicitation or sampling");
  }

  private static Optional<RpcResponse> firstObjection(
      JsonNode questions, Function<JsonNode, Optional<RpcResponse>> check) {
    return questions.valueStream().map(check).flatMap(Optional::stream).findFirst();
  }

  private static String method(JsonNode question) {
    return question.path("method").stringValue("");
  }

  private static ObjectNode withoutOutcome(JsonNode interim) {
    ObjectNode result = JsonTrees.shallowCopy(interim);
    return result.set(
        "_meta", JsonTrees.shallowCopy(interim.path("_meta")).without(Mcp.OUTCOME_KEY));
  }
}
