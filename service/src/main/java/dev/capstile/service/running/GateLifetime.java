package dev.capstile.service.running;

import dev.capstile.internal.reload.ConfigReloader;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Runs a gate's periodic work, and stops the gate once: when it is closed or the process exits. */
public final class GateLifetime implements AutoCloseable {
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("capstile-reload").factory());
  private final Thread onExit = new Thread(this::end, "capstile-stop");
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Runnable stop;

  public GateLifetime(Runnable stop) {
    this.stop = stop;
    Runtime.getRuntime().addShutdownHook(onExit);
  }

  /** Runs a task until the gate stops. All tasks share one thread, and none may throw. */
  public void repeat(Runnable task) {
    var _ =
        timer.scheduleWithFixedDelay(
            task, 0, ConfigReloader.INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Whether the gate has begun to stop. */
  public boolean isEnding() {
    return timer.isShutdown();
  }

  /** Returns once the gate has stopped. */
  public void awaitEnd() throws InterruptedException {
    ended.await();
  }

  @Override
  public void close() {
    end();
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException exiting) {
      // The hook is running already, and finds nothing left to do.
    }
  }

  private synchronized void end() {
    if (isEnding()) {
      return;
    }
    timer.shutdown();
    try {
      stop.run();
    } finally {
      ended.countDown();
    }
  }
}
