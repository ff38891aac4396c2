package dev.capstile.gateway.upstream.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.upstream.setting.Timeouts;
import dev.capstile.internal.tool.ToolSource.Unreachable;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Connections for each caller of a {@code per_caller} server: few, and ended when they are idle.
 */
final class PerCallerConnections {
  /** At the 60 MB of a small Node server, two gigabytes. */
  static final int MAX_CALLERS = 32;

  /** A {@code per_actor} server's callers need only a session each, and no process. */
  static final int MAX_ACTORS = 1024;

  /** Outlasts a person's pause between two prompts, and the wait for a write's late answer. */
  private static final Duration IDLE = Timeouts.LATE.multipliedBy(3);

  private static final class CallerConnections {
    final ConnectionPair pair;
    int calls;
    Instant lastUse = Instant.now();

    CallerConnections(ConnectionPair pair) {
      this.pair = pair;
    }
  }

  private final String server;
  private final int maxCallers;
  private final Function<UpstreamRequest, ConnectionPair> opener;
  private final Map<UpstreamRequest.Caller, CallerConnections> pairs = new HashMap<>();
  private boolean closed;

  PerCallerConnections(
      String server, int maxCallers, Function<UpstreamRequest, ConnectionPair> opener) {
    this.server = server;
    this.maxCallers = maxCallers;
    this.opener = opener;
  }

  /** The caller's pair, which stays until it has been given back. Nobody's state is evicted. */
  synchronized ConnectionPair take(UpstreamRequest forwarded) throws Unreachable {
    CallerConnections entry = pairs.get(forwarded.caller());
    if (entry == null) {
      if (closed || pairs.size() == maxCallers) {
        String state =
            closed ? "has been stopped" : "has " + maxCallers + " callers; try again later";
        throw new Unreachable("server " + server + " " + state);
      }
      entry = new CallerConnections(opener.apply(forwarded));
      pairs.put(forwarded.caller(), entry);
      checkLater(forwarded.caller(), IDLE);
    }
    entry.calls++;
    return entry.pair;
  }

  synchronized void giveBack(UpstreamRequest forwarded) {
    CallerConnections entry = requireNonNull(pairs.get(forwarded.caller()));
    entry.calls--;
    entry.lastUse = Instant.now();
  }

  /** Opens no more pairs, and returns those that are to be closed. */
  synchronized List<ConnectionPair> stop() {
    closed = true;
    return pairs.values().stream().map(entry -> entry.pair).toList();
  }

  private void checkLater(UpstreamRequest.Caller caller, Duration delay) {
    CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS)
        .execute(() -> endIfIdle(caller));
  }

  private synchronized void endIfIdle(UpstreamRequest.Caller caller) {
    CallerConnections entry = requireNonNull(pairs.get(caller));
    Duration left =
        entry.calls > 0 ? IDLE : Duration.between(Instant.now(), entry.lastUse.plus(IDLE));
    if (left.isPositive()) {
      checkLater(caller, left);
    } else {
      pairs.remove(caller);
      Thread.startVirtualThread(entry.pair::close);
    }
  }
}
