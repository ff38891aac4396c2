package dev.capstile.service.running;

import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Keeps the ledger's summaries up to date, on a thread that no call or reload waits for. */
public final class Summarizer implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Summarizer.class.getName());

  /** Even at ten thousand calls a second, a page then has only a few slices to read in full. */
  private static final Duration INTERVAL = Duration.ofSeconds(2);

  private final Store store;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("capstile-summaries").factory());
  private boolean failing;

  public Summarizer(Store store) {
    this.store = store;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A round reports its own failures.
  public void start() {
    thread.scheduleWithFixedDelay(this::round, 0, INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Waits for the one summary that may be in the making. */
  @Override
  public void close() {
    thread.close();
  }

  private void round() {
    try {
      store.summarize(() -> !thread.isShutdown());
      failing = false;
    } catch (StoreException e) {
      if (!failing) {
        LOG.log(Level.WARNING, () -> "reports are slow until this is mended: " + e.getMessage());
      }
      failing = true;
    }
  }
}
