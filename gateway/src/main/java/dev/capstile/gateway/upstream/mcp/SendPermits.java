package dev.capstile.gateway.upstream.mcp;

import dev.capstile.internal.call.Cancellation;

/** Holds a server to its {@code max_concurrent} and {@code serial_writes}. */
final class SendPermits {
  private final FairPermits calls;
  private final FairPermits writes;

  SendPermits(ServerRunSettings settings) {
    calls = new FairPermits(settings.maxConcurrent());
    writes = new FairPermits(settings.serialWrites() ? 1 : Integer.MAX_VALUE);
  }

  /**
   * Waits up to the request's timeout, or until it is cancelled. A write that waits for another
   * holds up no read.
   */
  boolean take(UpstreamRequest forwarded) {
    long deadline = System.nanoTime() + forwarded.timeout().toNanos();
    Cancellation wanted =
        forwarded.invocation().cancellable() ? forwarded.invocation().cancellation() : null;
    if (forwarded.write() && !writes.take(forwarded.caller(), deadline, wanted)) {
      return false;
    }
    boolean taken = calls.take(forwarded.caller(), deadline, wanted);
    if (!taken && forwarded.write()) {
      writes.give();
    }
    return taken;
  }

  void give(UpstreamRequest forwarded) {
    calls.give();
    if (forwarded.write()) {
      writes.give();
    }
  }
}
