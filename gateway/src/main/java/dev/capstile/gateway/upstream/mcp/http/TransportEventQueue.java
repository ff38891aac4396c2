package dev.capstile.gateway.upstream.mcp.http;

import dev.capstile.gateway.rpc.TransportEvent;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Joins a server's streams into one. A stream that outruns the reader waits. */
final class TransportEventQueue {
  /** Enough to keep the reader busy, and few, since each may be large. */
  private static final int ROOM = 16;

  private final BlockingQueue<Optional<TransportEvent>> queue = new LinkedBlockingQueue<>();
  private final Semaphore room = new Semaphore(ROOM, true);

  void put(TransportEvent event) throws InterruptedException {
    room.acquire();
    queue.add(Optional.of(event));
  }

  /** What has been put is still read. */
  void end() {
    queue.add(Optional.empty());
  }

  @Nullable TransportEvent take() throws InterruptedException {
    Optional<TransportEvent> next = queue.take();
    room.release();
    return next.orElse(null);
  }
}
