package dev.capstile.insight.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.pipeline.CallObserver;
import dev.capstile.internal.pipeline.EndedCall;
import dev.capstile.internal.store.AlertReader;
import dev.capstile.internal.store.QueuedAlert;
import dev.capstile.internal.store.StoreException;
import dev.capstile.service.web.WebResponse;
import io.prometheus.metrics.core.datapoints.CounterDataPoint;
import io.prometheus.metrics.core.datapoints.DistributionDataPoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.Unit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one process has done since it started, for Prometheus. No caller chooses a label's text. */
public final class Metrics implements CallObserver {
  /** The label for a name that the gate does not know, and for all names past the limit. */
  private static final String OTHER = "(other)";

  /** A server can rename its tools for ever. This many series make a page of a megabyte or so. */
  static final int MAX_SERIES = 2000;

  /** From a blocked call, which takes one disk sync, to the timeout of a slow tool. */
  private static final double[] SECONDS = {0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30};

  private record Labels(
      String agent, String tool, Door door, String outcome, @Nullable Reason reason) {}

  private record Series(CounterDataPoint calls, DistributionDataPoint durations) {}

  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Map<Labels, Series> series = new ConcurrentHashMap<>();
  private final Counter calls =
      Counter.builder()
          .name("capstile_calls_total")
          .help("Calls that have ended")
          .labelNames("agent", "tool", "door", "outcome", "reason")
          .withoutExemplars()
          .register(registry);
  private final Histogram durations =
      Histogram.builder()
          .name("capstile_call_duration_seconds")
          .unit(Unit.SECONDS)
          .help("From a call's arrival to its outcome, with the tool and any wait")
          .labelNames("tool")
          .classicOnly()
          .classicUpperBounds(SECONDS)
          .withoutExemplars()
          .register(registry);

  public Metrics(AlertReader alerts) {
    GaugeWithCallback.builder()
        .name("capstile_alerts")
        .help("Alerts that the ledger keeps, of all processes")
        .labelNames("state")
        .callback(gauge -> count(alerts, gauge))
        .register(registry);
  }

  @Override
  public void ended(EndedCall call) {
    Series found = series.get(labels(call));
    if (found == null) {
      var labels =
          series.size() < MAX_SERIES
              ? labels(call)
              : new Labels(OTHER, OTHER, call.door(), call.outcome(), call.reason());
      found = series.computeIfAbsent(labels, this::newSeries);
    }
    found.calls().inc();
    found.durations().observe(Unit.nanosToSeconds(call.duration().toNanos()));
  }

  /** All metrics, in the text format. */
  public WebResponse page() {
    var text = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create().write(text, registry.scrape());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return WebResponse.ok(PrometheusTextFormatWriter.CONTENT_TYPE, text.toString(UTF_8));
  }

  private static Labels labels(EndedCall call) {
    return new Labels(
        requireNonNullElse(call.agentId(), OTHER),
        requireNonNullElse(call.tool(), OTHER),
        call.door(),
        call.outcome(),
        call.reason());
  }

  private Series newSeries(Labels labels) {
    String reason = labels.reason() == null ? "" : labels.reason().code();
    return new Series(
        calls.labelValues(
            labels.agent(), labels.tool(), labels.door().code(), labels.outcome(), reason),
        durations.labelValues(labels.tool()));
  }

  private static void count(AlertReader reader, GaugeWithCallback.Callback gauge) {
    try {
      List<QueuedAlert> alerts = reader.all();
      for (QueuedAlert.State state : QueuedAlert.State.values()) {
        gauge.call(
            (double) alerts.stream().filter(alert -> alert.state() == state).count(), state.code());
      }
    } catch (StoreException unreadable) {
      // The gauge is left out. The other metrics matter most when the ledger fails.
    }
  }
}
