package dev.capstile.app.cli;

import dev.capstile.app.cli.common.Terminal;
import dev.capstile.internal.call.DeliveryReceipt;
import java.util.concurrent.CompletableFuture;

/**
 * While it is open, Ctrl-C and SIGTERM mean that the caller has gone, and the process stays until
 * it is closed. That is soon: the gate stops on the same signal, and cuts off what takes too long.
 */
final class InterruptHandler implements AutoCloseable {
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final Thread onSignal;

  InterruptHandler(DeliveryReceipt receipt, Terminal terminal) {
    onSignal =
        new Thread(
            () -> {
              receipt.abandon();
              terminal.note("interrupted: waiting for the call to end, so that it is recorded");
              closed.join();
            },
            "capstile-interrupted");
    Runtime.getRuntime().addShutdownHook(onSignal);
  }

  @Override
  public void close() {
    closed.complete(true);
    try {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    } catch (IllegalStateException _) {
      // The signal has come.
    }
  }
}
