package dev.capstile.gateway.rpc;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/**
 * Time limits for waits that every call makes, and that nearly always end early. The JDK's own
 * timed waits wake a timer thread as each begins and ends. This timer sleeps until its first alarm
 * is due.
 */
public final class Alarms {
  private static final ScheduledThreadPoolExecutor TIMER =
      new ScheduledThreadPoolExecutor(
          1, Thread.ofPlatform().daemon().name("capstile-alarms").factory());

  static {
    TIMER.setRemoveOnCancelPolicy(true);
  }

  private Alarms() {}

  /** Completes with true when {@code work} does, or with false when the time is up. */
  public static CompletableFuture<Boolean> endsWithin(CompletableFuture<?> work, Duration limit) {
    var inTime = new CompletableFuture<Boolean>();
    Future<?> alarm = TIMER.schedule(() -> inTime.complete(false), limit.toMillis(), MILLISECONDS);
    var _ =
        work.whenComplete(
            (_, _) -> {
              inTime.complete(true);
              alarm.cancel(false);
            });
    return inTime;
  }

  /** Runs a quick action at this interval, until the result is cancelled. */
  public static Future<?> every(Duration interval, Runnable action) {
    long millis = interval.toMillis();
    return TIMER.scheduleWithFixedDelay(action, millis, millis, MILLISECONDS);
  }
}
