package dev.capstile.insight.alert;

import dev.capstile.internal.store.NewEntries;
import dev.capstile.internal.store.Store;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Makes and delivers a ledger's alerts, on threads that no call waits for. Any number of processes
 * may do so at once.
 */
public final class Alerting implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Alerting.class.getName());

  /** Feels immediate to a person, and a check that finds nothing costs one small read. */
  private static final Duration INTERVAL = Duration.ofSeconds(1);

  /** A healthy receiver answers within this. What is cut off is sent again by the next process. */
  private static final Duration LAST_ATTEMPTS = Duration.ofSeconds(2);

  private final Store store;
  private final Supplier<AlertSettings> settings;
  private final ScheduledExecutorService rounds =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("capstile-alerts").factory());

  /** A thread for each webhook, so that a slow one holds up no other. */
  private final ExecutorService deliveries = Executors.newVirtualThreadPerTaskExecutor();

  private final Set<String> busy = ConcurrentHashMap.newKeySet();
  private final WebhookSender sender = new WebhookSender();
  private final AtomicBoolean failing = new AtomicBoolean();

  private Alerting(Store store, Supplier<AlertSettings> settings) {
    this.store = store;
    this.settings = settings;
  }

  /** Starts alerting. The settings are read again at every step, so edits apply. */
  @SuppressWarnings("FutureReturnValueIgnored") // A round reports its own failures.
  public static Alerting start(Store store, Supplier<AlertSettings> settings) {
    var alerting = new Alerting(store, settings);
    alerting.rounds.scheduleWithFixedDelay(
        alerting::round, 0, INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    return alerting;
  }

  /** Begins no more attempts, and gives those under way a moment. The store stays open. */
  @Override
  public void close() {
    rounds.close();
    deliveries.shutdown();
    try {
      deliveries.awaitTermination(LAST_ATTEMPTS.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      deliveries.shutdownNow();
    }
  }

  private void round() {
    try {
      boolean more = true;
      while (more && !rounds.isShutdown()) {
        AlertSettings current = settings.get();
        if (current.webhooks().isEmpty()) {
          return;
        }
        NewEntries news = store.alerts().newEntries();
        AuditFollower.follow(store.journal(), news, current).forEach(this::deliver);
        news.queuedFor().forEach(this::deliver);
        more = news.more();
      }
      failing.set(false);
    } catch (RuntimeException e) {
      report(e);
    }
  }

  private void deliver(String name) {
    if (busy.add(name)) {
      deliveries.execute(() -> deliverWhileItTakesThem(name));
    }
  }

  private void deliverWhileItTakesThem(String name) {
    var dispatcher = new AlertDispatcher(store.journal(), sender);
    try {
      Optional<Webhook> webhook;
      do {
        webhook =
            settings.get().webhooks().stream().filter(each -> each.name().equals(name)).findAny();
      } while (webhook.isPresent()
          && !deliveries.isShutdown()
          && dispatcher.deliverNext(webhook.get()));
    } catch (InterruptedException closing) {
      // The attempt's lease runs out, and some process makes the next.
    } catch (RuntimeException e) {
      report(e);
    } finally {
      busy.remove(name);
    }
  }

  private void report(RuntimeException failure) {
    if (!failing.getAndSet(true)) {
      LOG.log(Level.WARNING, () -> "alerts wait until this is mended: " + failure.getMessage());
    }
  }
}
