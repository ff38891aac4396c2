package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.process.Redactor;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.gateway.upstream.setting.Timeouts;
import dev.capstile.internal.call.OmittedResult;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.tool.RejectionCodes;
import dev.capstile.internal.tool.ToolReply;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads a server's answer, and says no more of a call's effect than the answer proves. */
final class McpResponseReader {
  static final String ERAS_DIFFER =
      "only an MCP client of revision " + StatelessEra.REVISION + " can be asked for it";

  private final String subject;
  private final UpstreamRequest forwarded;
  private final McpConnection connection;
  private final Redactor redactor;

  McpResponseReader(
      ServerRunSettings settings, UpstreamRequest forwarded, McpConnection connection) {
    this.subject = "server " + settings.name();
    this.forwarded = forwarded;
    this.connection = connection;
    this.redactor = connection.redactor();
  }

  /** {@code begun} says that the server has already shown that it was working on the call. */
  ToolReply of(RpcResponse answer, boolean begun) {
    return switch (answer) {
      case RpcResponse.Value(var result) when !isFinal(result) ->
          new ToolReply.Lost(subject + " answered with something that is not a result", null);
      case RpcResponse.Value(var result) ->
          result.path("isError").booleanValue(false)
              ? new ToolReply.Failed(
                  "the tool reported an error", redactor.maskJson(JsonTrees.toMap(result)))
              : new ToolReply.Done(JsonTrees.toMap(result));
      case RpcResponse.Refused refused -> error(refused, begun);
      case RpcResponse.Unsent(var why) ->
          new ToolReply.NotReached(subject + " was not reached: " + connection.clean(why));
      case RpcResponse.TooLarge(var why, var isError) ->
          isError
              ? new ToolReply.Failed("the tool reported an error, and " + why, null)
              : new ToolReply.Done(new OmittedResult(why));
      case RpcResponse.Missing(var why) -> new ToolReply.Lost(subject + ": " + why, null);
    };
  }

  ToolReply timedOut(CompletableFuture<ToolReply> late) {
    return new ToolReply.Lost(
        subject + " did not answer within its timeout of " + Timeouts.spell(forwarded.timeout()),
        late);
  }

  /** The server has said that it cannot finish without input, and it will get none. */
  ToolReply unfinished(String why) {
    return new ToolReply.Failed(
        subject + " needs more input to finish the call: " + connection.clean(why), null);
  }

  /** The client has not continued the call. A capability that it lacks has an error of its own. */
  ToolReply withoutInput(RpcResponse fromClient) {
    return switch (fromClient) {
      case RpcResponse.Refused refused ->
          refused.code() == StatelessEra.MISSING_CAPABILITY
              ? error(refused, true)
              : unfinished(refused.text());
      case RpcResponse.NoAnswer none -> unfinished(none.why());
      case RpcResponse.Value _ -> throw new IllegalArgumentException("the client has continued");
    };
  }

  private ToolReply error(RpcResponse.Refused refused, boolean begun) {
    int code = refused.code();
    boolean unrun =
        RejectionCodes.byError(code, refused.text())
            && (!begun || code == RejectionCodes.URL_REQUIRED);
    if (code == StatelessEra.MISSING_CAPABILITY && forwarded.client(Era.STATELESS).isEmpty()) {
      return unrun
          ? new ToolReply.NotReached(subject + " needs input to run the call: " + ERAS_DIFFER)
          : unfinished(ERAS_DIFFER);
    }
    String message =
        subject + " answered with error " + code + ": " + connection.clean(refused.text());
    if (!unrun && forwarded.write() && leavesDoubt(refused)) {
      return new ToolReply.Lost(message, null);
    }
    Object data = refused.data().isMissingNode() ? null : plain(refused.data());
    String advice = RejectionCodes.urlAdvice(code, data);
    Map<String, @Nullable Object> error = new LinkedHashMap<>();
    error.put("code", code);
    error.put("message", redactor.mask(refused.text()) + (opensUrls() ? "" : advice));
    if (!refused.data().isMissingNode()) {
      // The URL must stay usable, and may hold a setting such as the server's own host name.
      error.put("data", advice.isEmpty() ? redactor.maskJson(data) : data);
    }
    Map<String, Object> result = Map.of(Mcp.ERROR_KEY, error);
    // Only a real write has a key to free. A read still counts against its limit, and an approver
    // is shown why a preview failed.
    return unrun && forwarded.write() && !forwarded.invocation().call().dryRun()
        ? new ToolReply.NotReached(message + " (nothing ran)" + advice, result)
        : new ToolReply.Failed(message + advice, result);
  }

  /** Whether the client acts on the URLs in an error's data. Any other shows only the text. */
  private boolean opensUrls() {
    return forwarded
        .client(Era.STATEFUL)
        .filter(client -> client.capabilities().path("elicitation").has("url"))
        .isPresent();
  }

  private static @Nullable Object plain(JsonNode data) {
    return Json.MAPPER.treeToValue(data, Object.class);
  }

  private static boolean isFinal(JsonNode result) {
    return result.isObject()
        && result.path(StatelessEra.RESULT_TYPE).stringValue("complete").equals("complete");
  }

  /**
   * These are JSON-RPC's 5xx: the server broke or timed out, perhaps after it had acted. Any other
   * code rejects the request, or is a failure that the tool chose to report.
   */
  private static boolean leavesDoubt(RpcResponse.Refused refused) {
    int code = refused.code();
    return code == RpcException.INTERNAL_ERROR
        || RejectionCodes.blamesResult(code, refused.text())
        || (code >= -32099 && code <= -32000 && !RejectionCodes.byError(code, refused.text()));
  }
}
