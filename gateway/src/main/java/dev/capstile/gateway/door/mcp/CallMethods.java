package dev.capstile.gateway.door.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.CallJson;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatefulEra;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.pipeline.CallResult;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Turns requests into calls, and takes them through the gate. Even a malformed one is recorded. */
record CallMethods(McpDoor door, @Nullable Approver approver) {
  /** What the gate says is a result, not an error, so that a model gets to read it. */
  ObjectNode tool(McpRequest incoming) throws RpcException {
    JsonNode name = incoming.params().path("name");
    Call call;
    try {
      if (!name.isString()) {
        throw new Refusal(Reason.INVALID_ARGUMENTS, "name must be a tool's name");
      }
      call = read(incoming, name.stringValue(), incoming.params().path("arguments"));
    } catch (Refusal refusal) {
      return ToolResults.of(CallResult.of(refuse(incoming, name.stringValue(""), refusal)));
    }
    return runCall(
        incoming,
        call,
        null,
        result -> {
          if (result.mcpResult()) {
            ServerResults.throwError(incoming, result.outcome());
          }
          return ToolResults.of(result);
        });
  }

  /** A request about a resource or a prompt. */
  ObjectNode routed(McpRequest incoming) throws RpcException {
    return routed(incoming, route(incoming), null);
  }

  /** As above, once {@link #route} has found the call. */
  ObjectNode routed(McpRequest incoming, Call call, @Nullable Cancellation subscription)
      throws RpcException {
    return runCall(
        incoming, call, subscription, result -> ServerResults.of(incoming, result.outcome()));
  }

  /** The call that a request about a resource or a prompt stands for, with the client's claims. */
  Call route(McpRequest incoming) throws RpcException {
    Call target = door.directory.route(incoming.method(), incoming.params()).orElse(null);
    if (target == null) {
      var refusal = new Refusal(Reason.UNKNOWN_TOOL, "no server has that resource or prompt");
      refuse(incoming, incoming.method(), refusal);
      JsonNode uri = incoming.params().path("uri");
      throw uri.isString()
          ? new RpcException(
              incoming.era().errorCode(Mcp.READ_RESOURCE, StatefulEra.NO_SUCH_RESOURCE),
              "resource not found",
              JsonTrees.object().set("uri", uri))
          : new RpcException(RpcException.INVALID_PARAMS, requireNonNull(refusal.getMessage()));
    }
    try {
      return read(incoming, target.toolName(), JsonTrees.object())
          .withTarget(target.toolName(), target.args());
    } catch (Refusal refusal) {
      throw ServerResults.fromGate(refuse(incoming, target.toolName(), refusal));
    }
  }

  private static Call read(McpRequest incoming, String toolName, JsonNode args) throws Refusal {
    if (incoming.params().hasNonNull("_meta") && !incoming.meta().isObject()) {
      throw new Refusal(Reason.INVALID_ARGUMENTS, "_meta must be an object");
    }
    return CallJson.read(toolName, args, incoming.meta().path(Mcp.CALL_KEY));
  }

  private ObjectNode runCall(
      McpRequest incoming,
      Call call,
      @Nullable Cancellation subscription,
      CallRounds.ResultFormat format)
      throws RpcException {
    Refusal refusal = incoming.requester().refusal();
    if (refusal != null) {
      return format.of(CallResult.of(refuse(incoming, call.toolName(), refusal)));
    }
    if (incoming.era().asksInResults()) {
      if (incoming.params().hasNonNull(StatelessEra.REQUEST_STATE)
          && door.gate.couldAllow(incoming.identity(), call)) {
        return resume(incoming, call);
      }
      // A continuation whose right has been taken away starts over too, and is blocked.
      door.parked.supersede(incoming, () -> isRead(incoming, call));
    }
    var rounds = new CallRounds(incoming, door.parked);
    var client = new RelayedClient(door, rounds, call, approver, subscription);
    return rounds.start(format, receipt -> client.runTool(call, receipt));
  }

  private boolean isRead(McpRequest incoming, Call call) {
    return !incoming.method().equals(Mcp.CALL_TOOL)
        || door.gate.toolsFor(incoming.identity()).stream()
            .anyMatch(tool -> tool.name().equals(call.toolName()) && tool.effect() == Effect.READ);
  }

  private ObjectNode resume(McpRequest incoming, Call call) throws RpcException {
    try {
      return door.parked.take(incoming).resume(incoming);
    } catch (Refusal refusal) {
      throw ServerResults.fromGate(refuse(incoming, call.toolName(), refusal));
    }
  }

  private Outcome refuse(McpRequest incoming, String toolName, Refusal refusal) {
    return door.gate.refuse(Door.MCP, incoming.identity(), toolName, refusal);
  }
}
