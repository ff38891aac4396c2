package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.mcp.CallingClient;
import dev.capstile.gateway.mcp.ClientCapabilities;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.internal.tool.ToolSource.Unreachable;
import java.util.Optional;

/**
 * The way to a server for the clients of both eras. A connection has one era, and a second process
 * would have a state of its own. So the second is opened only for a client that could not be asked
 * otherwise.
 */
final class ConnectionPair implements AutoCloseable {
  private final ConnectionSupervisor main;
  private final ConnectionSupervisor second;
  private volatile boolean hasOneEra;

  ConnectionPair(ConnectionSupervisor main, ConnectionSupervisor second) {
    this.main = main;
    this.second = second;
  }

  /** An open connection for this request. */
  McpConnection connection(UpstreamRequest forwarded) throws Unreachable {
    McpConnection usual = main.connection(forwarded.timeout());
    Optional<Era> era =
        forwarded.client().filter(ConnectionPair::canBeAsked).map(CallingClient::era);
    if (era.isEmpty() || era.get() == usual.era() || !usual.negotiated().otherEra() || hasOneEra) {
      return usual;
    }
    second.want(era.get(), true);
    try {
      McpConnection other = second.connection(forwarded.timeout());
      if (other.era() == era.get()) {
        return other;
      }
      hasOneEra = true;
      second.close();
    } catch (Unreachable _) {
      // Such as a server that holds a lock. Most calls need no question, so they can still go.
    }
    return usual;
  }

  /** The server has answered a call. */
  void provedHealthy() {
    main.provedHealthy();
  }

  @Override
  public void close() {
    Thread closing = Thread.startVirtualThread(second::close);
    main.close();
    try {
      closing.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static boolean canBeAsked(CallingClient client) {
    return ClientCapabilities.ASKABLE.stream().anyMatch(client.capabilities()::has);
  }
}
