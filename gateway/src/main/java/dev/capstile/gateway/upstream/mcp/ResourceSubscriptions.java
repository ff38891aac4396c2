package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.OutgoingRequest;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Cancellation;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who follows which of a server's resources. The server sees one subscriber, across restarts. */
final class ResourceSubscriptions {
  /**
   * Far more than clients keep open. Past it the oldest goes: only an MCP client is seen to leave.
   */
  private static final int MOST = 4096;

  private record Follower(String uri, Object follower) {}

  private final Set<Follower> followers = new LinkedHashSet<>();

  /**
   * The resources that the server has been asked to announce. Its lock keeps the asking in order.
   */
  private final Set<String> asked = new HashSet<>();

  private @Nullable McpConnection latest;

  /** Has a new connection announce all that the last one did. */
  void renew(McpConnection connection) {
    synchronized (asked) {
      latest = connection;
      asked.clear();
      asked.addAll(uris());
      if (connection.era().has(Mcp.LISTEN)) {
        connection.listening().listen(List.copyOf(asked));
      } else {
        asked.forEach(uri -> request(connection, Mcp.SUBSCRIBE, uri));
      }
    }
  }

  /** Carries out a {@code resources/subscribe} or {@code resources/unsubscribe}. */
  RpcResponse change(McpConnection connection, UpstreamRequest forwarded) {
    String uri = forwarded.params().path("uri").stringValue();
    Optional<Cancellation> subscription = forwarded.client().flatMap(CallingClient::subscription);
    var one =
        new Follower(uri, subscription.isPresent() ? subscription.get() : forwarded.session());
    boolean adding = forwarded.method().equals(Mcp.SUBSCRIBE);
    RpcResponse answer = new RpcResponse.Value(JsonTrees.object());
    synchronized (asked) {
      note(one, adding);
      if (adding ? asked.add(uri) : !covers(uri) && asked.remove(uri)) {
        answer = ask(connection, forwarded, uri);
      }
      if (!(answer instanceof RpcResponse.Value)) {
        note(one, false);
        asked.remove(uri);
      } else if (adding) {
        subscription.ifPresent(life -> life.whenCancelled(() -> release(one)));
      }
    }
    return answer;
  }

  /** Whether anyone follows this resource. */
  synchronized boolean covers(String uri) {
    return followers.stream().anyMatch(one -> one.uri.equals(uri));
  }

  private RpcResponse ask(McpConnection connection, UpstreamRequest forwarded, String uri) {
    if (connection.era().has(Mcp.SUBSCRIBE)) {
      return connection.await(
          request(connection, forwarded.method(), uri), Instant.now().plus(forwarded.timeout()));
    }
    boolean stands = connection.listening().listen(List.copyOf(asked));
    return stands || forwarded.method().equals(Mcp.UNSUBSCRIBE)
        ? new RpcResponse.Value(JsonTrees.object())
        : new RpcResponse.Missing("it did not take the subscription");
  }

  private void release(Follower one) {
    note(one, false);
    Thread.startVirtualThread(this::dropUnfollowed);
  }

  /** Ends all at once, as a client that leaves may have followed many. It starts no server. */
  private void dropUnfollowed() {
    synchronized (asked) {
      Set<String> unfollowed = new HashSet<>(asked);
      uris().forEach(unfollowed::remove);
      McpConnection connection = latest;
      if (!asked.removeAll(unfollowed) || connection == null || !connection.isOpen()) {
        return;
      }
      if (connection.era().has(Mcp.LISTEN)) {
        connection.listening().listen(List.copyOf(asked));
      } else {
        unfollowed.forEach(uri -> request(connection, Mcp.UNSUBSCRIBE, uri));
      }
    }
  }

  private static OutgoingRequest request(McpConnection connection, String method, String uri) {
    return connection.request(method, JsonTrees.object().put("uri", uri));
  }

  private synchronized void note(Follower one, boolean holds) {
    followers.remove(one);
    if (holds && followers.add(one) && followers.size() > MOST) {
      followers.remove(followers.iterator().next());
    }
  }

  private synchronized List<String> uris() {
    return followers.stream().map(Follower::uri).toList();
  }
}
