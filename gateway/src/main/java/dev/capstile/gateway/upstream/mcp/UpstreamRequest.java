package dev.capstile.gateway.upstream.mcp;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.internal.tool.ToolInvocation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One request that has passed the gate, on its way to a server.
 *
 * @param params the members that the gate has checked
 * @param maxRequest the longest message that the server takes, in bytes
 */
public record UpstreamRequest(
    String method,
    ObjectNode params,
    ToolInvocation invocation,
    boolean write,
    Duration timeout,
    long maxRequest) {

  /** Whose call this is. */
  record Caller(
      String agentId,
      @Nullable String boundActor,
      @Nullable String actorId,
      @Nullable String workspaceId) {}

  Caller caller() {
    Call call = invocation.call();
    return new Caller(
        invocation.agentId(),
        invocation.boundActor(),
        call.get(Field.ACTOR_ID),
        call.get(Field.WORKSPACE_ID));
  }

  /** Empty for a call through another door. */
  Optional<CallingClient> client() {
    return invocation.client() instanceof CallingClient client
        ? Optional.of(client)
        : Optional.empty();
  }

  /** The client, if it speaks this era and so can be asked in its way. */
  Optional<CallingClient> client(Era era) {
    return client().filter(client -> client.era() == era);
  }

  /** Equal for two requests only if what a server says about one may be told to the other. */
  Object session() {
    return List.of(caller(), client().map(CallingClient::session));
  }

  boolean isCancelled() {
    return invocation.cancellable() && invocation.cancellation().isCancelled();
  }
}
