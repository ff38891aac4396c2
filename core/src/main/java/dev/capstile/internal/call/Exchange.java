package dev.capstile.internal.call;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The line back to the caller of one call. A door ends it exactly one way: the answer was handed
 * over, or the caller cancelled or went away first. That tells a retry from a new write.
 */
public final class Exchange {
  private final CompletableFuture<Boolean> delivered = new CompletableFuture<>();
  private final CompletableFuture<Boolean> hungUp = new CompletableFuture<>();
  private final @Nullable Object relay;
  private volatile CompletableFuture<?> finished = delivered;

  /** A line that carries only the answer. */
  public Exchange() {
    this(null);
  }

  /**
   * A line with something that a door and a tool of the same protocol share; the gate never looks.
   */
  public Exchange(@Nullable Object relay) {
    this.relay = relay;
  }

  /** What the door attached, if it is of this type. */
  public <T> Optional<T> relay(Class<T> type) {
    return Optional.ofNullable(relay).filter(type::isInstance).map(type::cast);
  }

  /** The answer has been handed over. Means nothing after {@link #abandon}. */
  public void deliver() {
    delivered.complete(true);
  }

  /** The caller will not hear the answer. Means nothing after {@link #deliver}. */
  public void abandon() {
    if (delivered.complete(false)) {
      hangUp();
    }
  }

  /**
   * The caller has gone, but has not cancelled. Its call stops waiting for a person or for an equal
   * call, while a tool that is running goes on. Abandoning includes this.
   */
  public void hangUp() {
    hungUp.complete(true);
  }

  /** Runs a quick action when the caller hangs up, or now if it has. */
  public void whenHungUp(Runnable action) {
    var unused = hungUp.thenRun(action);
  }

  /** Waits this long at most for the caller to hang up, and says whether it has. */
  public boolean awaitHangUp(long nanos) throws InterruptedException {
    try {
      return hungUp.get(nanos, TimeUnit.NANOSECONDS);
    } catch (TimeoutException | ExecutionException stillThere) {
      return false;
    }
  }

  /** Whether the caller has cancelled or gone away. */
  public boolean isAbandoned() {
    return !delivered.getNow(true);
  }

  /** Runs a quick action when the answer is delivered, or now if it has been. */
  public void whenDelivered(Runnable action) {
    when(true, action);
  }

  /** Runs a quick action when the call is abandoned, or now if it has been. */
  public void whenAbandoned(Runnable action) {
    when(false, action);
  }

  /** Runs a quick action once the door holds the answer no more, or now if that is so. */
  public void whenFinished(Runnable action) {
    var unused = finished.thenRun(action);
  }

  /**
   * For a door that writes the answer even if the call was abandoned: the exchange is finished only
   * when {@code written} completes. To be called before the call goes to the gate.
   */
  public void finishWith(CompletableFuture<?> written) {
    finished = written;
  }

  private void when(boolean ending, Runnable action) {
    var unused =
        delivered.thenAccept(
            actual -> {
              if (actual == ending) {
                action.run();
              }
            });
  }
}
