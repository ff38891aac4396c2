package dev.capstile.app.wiring;

import dev.capstile.insight.alert.AlertSettings;
import dev.capstile.insight.alert.Alerting;
import dev.capstile.insight.metrics.Metrics;
import dev.capstile.insight.trace.Spans;
import dev.capstile.insight.trace.TraceSettings;
import dev.capstile.internal.store.Store;
import dev.capstile.service.gate.LiveGate;
import dev.capstile.service.token.OperatorLogins;
import dev.capstile.service.web.WebRoute;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A gate's alerts, metrics and traces. None of their code is loaded until it is needed. */
final class Monitoring implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Monitoring.class.getName());

  private final Store store;
  private final @Nullable TraceSettings tracing;
  private volatile AlertSettings alerts;
  private boolean delivering;
  private @Nullable Alerting alerting;
  private @Nullable Spans spans;

  Monitoring(Store store, ValidatedConfig first) {
    this.store = store;
    this.tracing = first.tracing();
    this.alerts = first.alerts();
  }

  /** Sends this gate's spans, if that is configured. */
  synchronized void trace(LiveGate gate) {
    if (tracing != null) {
      spans = new Spans(tracing);
      gate.addObserver(spans);
    }
  }

  /** Counts this gate's calls from now on, and returns where operators read that. */
  WebRoute metrics(LiveGate gate, OperatorLogins operators) {
    var metrics = new Metrics(store.alerts());
    gate.addObserver(metrics);
    return WebRoute.get("/metrics", operators.forMetrics(_ -> metrics.page()));
  }

  /** From now on, delivers the ledger's alerts whenever a webhook is configured. */
  synchronized void deliverAlerts() {
    delivering = true;
    startIfWanted();
  }

  synchronized void apply(Path file, ValidatedConfig next) {
    alerts = next.alerts();
    startIfWanted();
    if (!Objects.equals(tracing, next.tracing())) {
      LOG.log(Level.WARNING, () -> file + ": a changed 'tracing' needs a restart");
    }
  }

  @Override
  public synchronized void close() {
    delivering = false;
    try (Alerting _ = alerting) {
      if (spans != null) {
        spans.close();
      }
    }
  }

  private void startIfWanted() {
    if (delivering && alerting == null && !alerts.webhooks().isEmpty()) {
      alerting = Alerting.start(store, () -> alerts);
    }
  }
}
