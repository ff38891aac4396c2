package dev.capstile.gateway.rpc;

import dev.capstile.internal.call.DeliveryReceipt;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Writes messages in order on a thread of its own, so that a full pipe blocks nobody else. */
final class SendQueue implements AutoCloseable {
  /** Far more than waits for a side that is reading, and a few megabytes of progress reports. */
  private static final int FULL = 10_000;

  private final Transport transport;

  /** A platform thread, since a blocked write would hold the carrier of a virtual one. */
  private final ThreadPoolExecutor writer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().daemon().name("rpc-writer").factory());

  private final CompletableFuture<Void> broken = new CompletableFuture<>();

  SendQueue(Transport transport) {
    this.transport = transport;
  }

  /** A place for one message. The receipt is settled by whether it was written. */
  QueuedMessage reserve(DeliveryReceipt receipt) {
    return new QueuedMessage(receipt);
  }

  /** Whether so much waits that only what cannot be done without should be added. */
  boolean isFull() {
    return writer.getQueue().size() >= FULL;
  }

  /** Completes when the transport has failed, so that the other side will hear nothing more. */
  CompletableFuture<Void> broken() {
    return broken;
  }

  /** Takes no more messages. */
  @Override
  public void close() {
    writer.shutdown();
  }

  /** Is either written or withdrawn, never both. */
  final class QueuedMessage {
    private final DeliveryReceipt receipt;
    private final AtomicBoolean taken = new AtomicBoolean();
    private final CompletableFuture<Boolean> written = new CompletableFuture<>();
    private volatile @Nullable Runnable queued;

    private QueuedMessage(DeliveryReceipt receipt) {
      this.receipt = receipt;
    }

    void post(RpcMessage message) {
      Runnable write = () -> write(message);
      queued = write;
      try {
        writer.execute(write);
      } catch (RejectedExecutionException closed) {
        withdraw();
      }
    }

    /** Stops the message unless its writing has begun; true if the other side will never get it. */
    boolean withdraw() {
      if (taken.compareAndSet(false, true)) {
        writer.remove(queued);
        end(false);
      }
      return !written.getNow(true);
    }

    /** Waits until the message has been written, withdrawn or has failed. */
    void awaitEnd() {
      written.join();
    }

    private void write(RpcMessage message) {
      if (!taken.compareAndSet(false, true)) {
        return;
      }

      try {
        transport.send(message);
        end(true);
      } catch (IOException e) {
        end(false);
        broken.complete(null);
      } catch (RuntimeException | OutOfMemoryError e) {
        end(false);
      }
    }

    private void end(boolean delivered) {
      queued = null;
      receipt.settle(delivered);
      written.complete(delivered);
    }
  }
}
