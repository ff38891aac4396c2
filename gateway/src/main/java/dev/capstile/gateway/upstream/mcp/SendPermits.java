package dev.capstile.gateway.upstream.mcp;

import dev.capstile.internal.call.Cancellation;

/** Holds a server to its {@code max_concurrent} and {@code serial_writes}. */
final class SendPermits {
  private final FairPermits calls;
  private final FairPermits writes;

  SendPermits(ServerRunSettings hosting) {
    calls = new FairPermits(hosting.maxConcurrent());
    writes = new FairPermits(hosting.serialWrites() ? 1 : Integer.MAX_VALUE);
  }

  /**
   * Waits up to the errand's timeout, or until it is cancelled. A write that waits for another
   * holds up no read.
   */
  boolean take(UpstreamRequest errand) {
    long deadline = System.nanoTime() + errand.timeout().toNanos();
    Cancellation wanted =
        errand.invocation().cancellable() ? errand.invocation().cancellation() : null;
    if (errand.write() && !writes.take(errand.caller(), deadline, wanted)) {
      return false;
    }
    boolean taken = calls.take(errand.caller(), deadline, wanted);
    if (!taken && errand.write()) {
      writes.give();
    }
    return taken;
  }

  void give(UpstreamRequest errand) {
    calls.give();
    if (errand.write()) {
      writes.give();
    }
  }
}
