package dev.capstile.gateway.upstream.mcp;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.gateway.contract.Trees;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.tool.Invocation;
import dev.capstile.internal.tool.Reply;
import dev.capstile.internal.tool.Runner;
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
    implements Runner {
  @Override
  public void check(Call call, Map<String, @Nullable Object> resolved) throws Refusal {
    // Only the length matters here, so the arguments need not be copied into a tree.
    ObjectNode checked = Trees.object().put("name", name).putPOJO("arguments", resolved);
    ObjectNode params =
        ErrandParams.withContract(checked, call.withTarget(name, resolved), Traceparent.STAND_IN);
    Optional<String> excess = ErrandParams.excess(params, maxRequest);
    if (excess.isPresent()) {
      throw new Refusal(Reason.TOO_LARGE, excess.get());
    }
  }

  @Override
  public Reply run(Invocation invocation) throws InterruptedException {
    // The gate takes a read to which no need applies for a write, and lets nobody cancel that.
    boolean write = effect == Effect.WRITE || !invocation.cancellable();
    return server.send(
        new Errand(
            Mcp.CALL_TOOL, params(invocation.call()), invocation, write, timeout, maxRequest),
        pinnedAs);
  }

  private ObjectNode params(Call call) {
    return Trees.object().put("name", name).set("arguments", Trees.of(call.args()));
  }
}
