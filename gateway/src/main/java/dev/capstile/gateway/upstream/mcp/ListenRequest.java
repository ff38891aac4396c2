package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.ListKind;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.OutgoingRequest;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.RpcResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The request on which a stateless server announces changes. It is made again whenever it ends. */
final class ListenRequest {
  /** A round trip to anywhere. A server that takes longer is still heard, only not waited for. */
  private static final Duration ACKNOWLEDGED_WITHIN = Duration.ofSeconds(2);

  /** A server that is down costs a try every few seconds, and what was missed is fetched after. */
  private static final Executor AFTER_A_PAUSE =
      CompletableFuture.delayedExecutor(3, TimeUnit.SECONDS, Thread::startVirtualThread);

  private final McpConnection connection;
  private volatile CompletableFuture<Boolean> acknowledged = new CompletableFuture<>();
  private @Nullable OutgoingRequest current;

  ListenRequest(McpConnection connection) {
    this.connection = connection;
  }

  /**
   * Listens for changes of the lists and of these resources; a stateful server needs no asking. The
   * older request ends only once the new one stands, so that nothing is missed in between.
   *
   * @return whether the server has acknowledged it
   */
  synchronized boolean listen(List<String> uris) {
    OutgoingRequest older = current;
    ObjectNode filter = filter(uris);
    current = null;
    boolean stands = connection.era().has(Mcp.LISTEN) && !filter.isEmpty() && open(filter, uris);
    if (older != null) {
      connection.cancel(older, "the subscription has changed");
    }
    return stands;
  }

  void acknowledge() {
    acknowledged.complete(true);
  }

  private boolean open(ObjectNode filter, List<String> uris) {
    var stands = new CompletableFuture<Boolean>();
    acknowledged = stands;
    OutgoingRequest request =
        connection.request(Mcp.LISTEN, JsonTrees.object().set("notifications", filter));
    current = request;
    var _ =
        request
            .answer()
            .thenAccept(
                answer -> {
                  stands.complete(false);
                  if (!(answer instanceof RpcResponse.Refused)) {
                    AFTER_A_PAUSE.execute(() -> resume(request, uris));
                  }
                });
    return stands
        .completeOnTimeout(false, ACKNOWLEDGED_WITHIN.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private synchronized void resume(OutgoingRequest ended, List<String> uris) {
    if (ended.equals(current) && connection.isOpen() && listen(uris)) {
      changing()
          .map(kind -> kind.changed)
          .distinct()
          .forEach(
              method ->
                  connection.announce(new RpcMessage.Notification(method, JsonTrees.object())));
    }
  }

  private ObjectNode filter(List<String> uris) {
    ObjectNode filter = JsonTrees.object();
    changing().forEach(kind -> filter.put(kind.filter(), true));
    uris.forEach(uri -> filter.withArrayProperty(StatelessEra.RESOURCE_FILTER).add(uri));
    return filter;
  }

  private Stream<ListKind> changing() {
    JsonNode capabilities = connection.negotiated().capabilities();
    return Stream.of(ListKind.values())
        .filter(kind -> capabilities.path(kind.capability).path("listChanged").booleanValue(false));
  }
}
