package dev.capstile.internal.call;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Says whether the answer to a call reached its caller, which is how the pipeline tells a retry
 * from a new write. A door calls {@link #deliver} or {@link #abandon}, and the first of them
 * counts.
 */
public final class DeliveryReceipt {
  private final CompletableFuture<Boolean> delivered = new CompletableFuture<>();
  private final Cancellation call = new Cancellation();
  private final Cancellation waits = new Cancellation();
  private volatile CompletableFuture<?> released = delivered;

  /** The answer has been handed over. */
  public void deliver() {
    settle(true);
  }

  /** The caller will not get the answer, so the call is cancelled. */
  public void abandon() {
    settle(false);
  }

  /** Delivers or abandons. */
  public void settle(boolean wasDelivered) {
    if (!delivered.complete(wasDelivered)) {
      return;
    }
    if (wasDelivered) {
      // An idle connection may keep this receipt, and must not keep the call's result with it.
      call.end();
      waits.end();
    } else {
      call.cancel();
      waits.cancel();
    }
  }

  /** Is cancelled when the call is abandoned. */
  public Cancellation cancellation() {
    return call;
  }

  /**
   * Ends the call's waits for a person or for an equal call. A door cancels this alone if its
   * caller hangs up without cancelling, so that a tool that is running goes on.
   */
  public Cancellation waits() {
    return waits;
  }

  /** Whether the caller has cancelled or gone away. */
  public boolean isAbandoned() {
    return !delivered.getNow(true);
  }

  /** Runs a quick action with whether the answer was delivered, as soon as that is known. */
  public void whenSettled(Consumer<Boolean> action) {
    var unused = delivered.thenAccept(action);
  }

  /** Runs a quick action once the door no longer holds the answer in memory. */
  public void whenReleased(Runnable action) {
    var unused = released.thenRun(action);
  }

  /**
   * Puts off {@link #whenReleased} until {@code written} completes, for a door that writes even an
   * abandoned answer. Call this before the call goes to the gate.
   */
  public void holdUntil(CompletableFuture<?> written) {
    released = written;
  }
}
