package dev.capstile.insight.trace;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.pipeline.CallObserver;
import dev.capstile.internal.pipeline.EndedCall;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.otlp.http.trace.OtlpHttpSpanExporter;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sends a span for each call over OTLP. A span is made after its call has ended, under the id that
 * the tool was told, and is dropped rather than waited for if the collector falls behind.
 */
public final class Spans implements CallObserver, AutoCloseable {
  /**
   * A collector that is up answers well within this, and one that is down must not hold an exit.
   */
  private static final Duration LAST_EXPORT = Duration.ofSeconds(5);

  private static final ScopedValue<Traceparent> OWN = ScopedValue.newInstance();

  private final SdkTracerProvider provider;
  private final Tracer tracer;

  public Spans(TraceSettings settings) {
    var exporter =
        OtlpHttpSpanExporter.builder().setComponentLoader(SpanSender.loader(settings.endpoint()));
    settings.headers().forEach(exporter::addHeader);
    provider =
        SdkTracerProvider.builder()
            .setResource(
                Resource.getDefault().toBuilder()
                    .put("service.name", settings.serviceName())
                    .build())
            .setIdGenerator(new OwnIds())
            .addSpanProcessor(BatchSpanProcessor.builder(exporter.build()).build())
            .build();
    tracer = provider.get("dev.capstile");
  }

  @Override
  public void ended(EndedCall call) {
    Traceparent own = call.span();
    if (!own.sampled()) {
      return;
    }
    Instant end = Instant.now();
    SpanBuilder builder =
        tracer
            .spanBuilder(call.tool() == null ? "execute_tool" : "execute_tool " + call.tool())
            .setSpanKind(SpanKind.SERVER)
            .setParent(parent(call.caller(), own))
            .setStartTimestamp(end.minus(call.duration()))
            .setAttribute("gen_ai.operation.name", "execute_tool")
            .setAttribute("capstile.call.id", call.callId())
            .setAttribute("capstile.door", call.door().code())
            .setAttribute("capstile.outcome", call.outcome());
    Span span = ScopedValue.where(OWN, own).call(builder::startSpan);
    if (call.tool() != null) {
      span.setAttribute("gen_ai.tool.name", call.tool());
    }
    if (call.agentId() != null) {
      span.setAttribute("gen_ai.agent.id", call.agentId());
    }
    if (call.reason() != null) {
      span.setAttribute("capstile.reason", call.reason().code());
    }
    // A blocked call is not an error, unless the ledger failed.
    if (call.outcome().equals("error")
        || call.outcome().equals("unknown")
        || call.reason() == Reason.STORE_UNAVAILABLE) {
      span.setStatus(StatusCode.ERROR);
    }
    span.end(end);
  }

  /** Sends the spans that are still held. */
  @Override
  public void close() {
    provider.shutdown().join(LAST_EXPORT.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** A call that chose another trace than its caller's is a root there. */
  private static Context parent(@Nullable Traceparent caller, Traceparent own) {
    if (caller == null || !caller.traceId().equals(own.traceId())) {
      return Context.root();
    }
    return Context.root()
        .with(
            Span.wrap(
                SpanContext.createFromRemoteParent(
                    caller.traceId(),
                    caller.spanId(),
                    TraceFlags.getSampled(),
                    TraceState.getDefault())));
  }

  private static final class OwnIds implements IdGenerator {
    @Override
    public String generateSpanId() {
      return OWN.get().spanId();
    }

    @Override
    public String generateTraceId() {
      return OWN.get().traceId();
    }
  }
}
