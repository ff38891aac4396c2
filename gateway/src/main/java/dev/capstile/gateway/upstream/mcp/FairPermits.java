package dev.capstile.gateway.upstream.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.call.Cancellation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Permits for which callers take turns: first the agents, and within an agent its actors. So a long
 * queue of one caller's does not delay another's call. Each caller's own calls keep their order.
 */
final class FairPermits {
  /** By agent, and then by actor. Whoever is first has the next turn. */
  private final SequencedMap<
          String, SequencedMap<UpstreamRequest.Caller, Deque<CompletableFuture<Boolean>>>>
      waiting = new LinkedHashMap<>();

  private int free;

  FairPermits(int permits) {
    this.free = permits;
  }

  /**
   * Waits for a permit, and says whether it got one.
   *
   * @param deadline as {@link System#nanoTime} counts
   * @param wanted ends the wait if it is cancelled
   */
  boolean take(UpstreamRequest.Caller caller, long deadline, @Nullable Cancellation wanted) {
    var turn = new CompletableFuture<Boolean>();
    synchronized (this) {
      if (free > 0) {
        free--;
        return true;
      }
      waiting
          .computeIfAbsent(caller.agentId(), _ -> new LinkedHashMap<>())
          .computeIfAbsent(caller, _ -> new ArrayDeque<>())
          .add(turn);
    }
    if (wanted != null) {
      wanted.whenCancelled(() -> turn.complete(false));
    }
    try {
      turn.completeOnTimeout(false, deadline - System.nanoTime(), TimeUnit.NANOSECONDS).get();
    } catch (InterruptedException | ExecutionException e) {
      Thread.currentThread().interrupt();
      turn.complete(false);
    }
    if (!turn.join()) {
      leave(caller, turn);
    }
    return turn.join();
  }

  synchronized void give() {
    while (!waiting.isEmpty()) {
      UpstreamRequest.Caller caller = firstToBack(firstToBack(waiting).getValue()).getKey();
      var turn =
          requireNonNull(requireNonNull(waiting.get(caller.agentId())).get(caller)).getFirst();
      leave(caller, turn);
      if (turn.complete(true)) {
        return;
      }
    }
    free++;
  }

  @SuppressWarnings("UndefinedEquals") // A turn equals only itself, as is meant.
  private synchronized void leave(UpstreamRequest.Caller caller, CompletableFuture<Boolean> turn) {
    waiting.computeIfPresent(
        caller.agentId(),
        (_, actors) -> {
          actors.computeIfPresent(
              caller, (_, turns) -> turns.remove(turn) && turns.isEmpty() ? null : turns);
          return actors.isEmpty() ? null : actors;
        });
  }

  private static <K, V> Map.Entry<K, V> firstToBack(SequencedMap<K, V> queue) {
    Map.Entry<K, V> first = requireNonNull(queue.firstEntry());
    queue.putLast(first.getKey(), first.getValue());
    return first;
  }
}
