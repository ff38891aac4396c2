package dev.capstile.gateway.upstream.mcp;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One tool of a server, by its own name.
 *
 * @param maxRequest the longest message that the server takes, in bytes
 * @param pinnedAs what the server must still list when a call is sent; null if it is not pinned
 */
public record ServerTool(
    HostedServer server,
    String name,
    Effect effect,
    Duration timeout,
    long maxRequest,
    @Nullable JsonNode pinnedAs)
    implements ToolRunner {
  @Override
  public boolean relaysArguments() {
    return true;
  }

  @Override
  public void check(Call call, Map<String, @Nullable Object> resolved) throws Refusal {
    // Only the length matters here, so the arguments need not be copied into a tree.
    ObjectNode checked = JsonTrees.object().put("name", name).putPOJO("arguments", resolved);
    ObjectNode params =
        UpstreamParams.withContract(checked, call.withTarget(name, resolved), Traceparent.STAND_IN);
    Optional<String> excess = UpstreamParams.excess(params, maxRequest);
    if (excess.isPresent()) {
      throw new Refusal(Reason.TOO_LARGE, excess.get());
    }
  }

  @Override
  public ToolReply run(ToolInvocation invocation) throws InterruptedException {
    // The gate takes a read to which no need applies for a write, and lets nobody cancel that.
    boolean write = effect == Effect.WRITE || !invocation.cancellable();
    return server.send(
        new UpstreamRequest(
            Mcp.CALL_TOOL, params(invocation.call()), invocation, write, timeout, maxRequest),
        pinnedAs);
  }

  private ObjectNode params(Call call) {
    return JsonTrees.object().put("name", name).set("arguments", JsonTrees.of(call.args()));
  }
}
