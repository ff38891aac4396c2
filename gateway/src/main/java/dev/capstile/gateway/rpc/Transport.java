package dev.capstile.gateway.rpc;

import dev.capstile.internal.json.MemoryBudget;
import java.io.IOException;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Carries whole messages both ways. One thread receives and one sends. */
public interface Transport {

  /** Waits for what comes next; null once the input has ended. */
  @Nullable TransportEvent receive() throws IOException;

  /** Hands a message over. If this throws, the other side did not get all of it. */
  void send(RpcMessage message) throws IOException;

  /** Stops a request that was handed over and has not begun to leave; true if it never will. */
  default boolean withdraw(long request) {
    return false;
  }

  /** Nobody waits for this request's answer any more, so a stream of its own may be closed. */
  default void forget(long request) {}

  /**
   * Keeps the memory of the request that was just received counted, and returns what gives it back.
   * Otherwise it is counted only until the next {@link #receive}.
   */
  default Runnable keepMemory() {
    return () -> {};
  }

  /** Tells, by a request's id, where the memory of its answer is to be counted. */
  default void countAnswersIn(LongFunction<MemoryBudget.Reservation> memoryOfRequest) {}
}
