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
  private static final int MOST = 32;

  /** Outlasts a person's pause between two prompts, and the wait for a write's late answer. */
  private static final Duration IDLE = Timeouts.LATE.multipliedBy(3);

  private static final class Held {
    final ConnectionPair pair;
    int calls;
    Instant lastUse = Instant.now();

    Held(ConnectionPair pair) {
      this.pair = pair;
    }
  }

  private final String server;
  private final Function<UpstreamRequest, ConnectionPair> opener;
  private final Map<UpstreamRequest.Caller, Held> pairs = new HashMap<>();
  private boolean closed;

  PerCallerConnections(String server, Function<UpstreamRequest, ConnectionPair> opener) {
    this.server = server;
    this.opener = opener;
  }

  /** The caller's pair, which stays until it has been given back. Nobody's state is evicted. */
  synchronized ConnectionPair take(UpstreamRequest forwarded) throws Unreachable {
    Held held = pairs.get(forwarded.caller());
    if (held == null) {
      if (closed || pairs.size() == MOST) {
        String state = closed ? "has been stopped" : "has " + MOST + " callers; try again later";
        throw new Unreachable("server " + server + " " + state);
      }
      held = new Held(opener.apply(forwarded));
      pairs.put(forwarded.caller(), held);
      lookLater(forwarded.caller(), IDLE);
    }
    held.calls++;
    return held.pair;
  }

  synchronized void giveBack(UpstreamRequest forwarded) {
    Held held = requireNonNull(pairs.get(forwarded.caller()));
    held.calls--;
    held.lastUse = Instant.now();
  }

  /** Opens no more pairs, and returns those that are to be closed. */
  synchronized List<ConnectionPair> stop() {
    closed = true;
    return pairs.values().stream().map(held -> held.pair).toList();
  }

  private void lookLater(UpstreamRequest.Caller caller, Duration delay) {
    CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS)
        .execute(() -> endIfIdle(caller));
  }

  private synchronized void endIfIdle(UpstreamRequest.Caller caller) {
    Held held = requireNonNull(pairs.get(caller));
    Duration left =
        held.calls > 0 ? IDLE : Duration.between(Instant.now(), held.lastUse.plus(IDLE));
    if (left.isPositive()) {
      lookLater(caller, left);
    } else {
      pairs.remove(caller);
      Thread.startVirtualThread(held.pair::close);
    }
  }
}
