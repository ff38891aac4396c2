package dev.capstile.insight.trace;

import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.HttpUrl;
import dev.capstile.service.http.OutboundHttp;
import dev.capstile.service.http.RoundTrip;
import io.opentelemetry.common.ComponentLoader;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.common.export.HttpResponse;
import io.opentelemetry.sdk.common.export.HttpSender;
import io.opentelemetry.sdk.common.export.HttpSenderConfig;
import io.opentelemetry.sdk.common.export.HttpSenderProvider;
import io.opentelemetry.sdk.common.export.MessageWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Posts OpenTelemetry's batches with the gate's own client, on the thread that exports them. */
record SpanSender(HttpUrl endpoint, HttpSenderConfig config) implements HttpSender {
  /** One retry outlasts a dropped connection. More would keep an exit waiting for a dead server. */
  private static final Duration RETRY_AFTER = Duration.ofMillis(200);

  /** The statuses that OTLP says to retry. */
  private static final Set<Integer> BUSY = Set.of(429, 502, 503, 504);

  /** Makes an exporter use this sender. */
  static ComponentLoader loader(HttpUrl endpoint) {
    HttpSenderProvider provider = config -> new SpanSender(endpoint, config);
    return new ComponentLoader() {
      @Override
      public <T> Iterable<T> load(Class<T> type) {
        return type.isInstance(provider) ? List.of(type.cast(provider)) : List.of();
      }
    };
  }

  @Override
  public void send(MessageWriter batch, Consumer<HttpResponse> done, Consumer<Throwable> failed) {
    try {
      var body = new ByteArrayOutputStream();
      batch.writeMessage(body);
      done.accept(new Status(postWithOneRetry(body.toByteArray())));
    } catch (IOException e) {
      failed.accept(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      failed.accept(e);
    }
  }

  @Override
  public CompletableResultCode shutdown() {
    return CompletableResultCode.ofSuccess();
  }

  private int postWithOneRetry(byte[] body) throws IOException, InterruptedException {
    try {
      int status = post(body);
      if (!BUSY.contains(status)) {
        return status;
      }
    } catch (IOException _) {
      // The second failure is the one that is reported.
    }
    Thread.sleep(RETRY_AFTER);
    return post(body);
  }

  private int post(byte[] body) throws IOException {
    try (RoundTrip trip = OutboundHttp.SHARED.request("POST", endpoint)) {
      config
          .getHeadersSupplier()
          .get()
          .forEach((name, values) -> trip.header(name, String.join(",", values)));
      HttpAnswer answer =
          trip.body(config.getContentType(), body).timeout(config.getTimeout()).send();
      answer.finish();
      return answer.status();
    }
  }

  /** Has none of the collector's words, which would be logged and may quote a header. */
  private record Status(int code) implements HttpResponse {
    @Override
    public int getStatusCode() {
      return code;
    }

    @Override
    public String getStatusMessage() {
      return "";
    }

    @Override
    public byte[] getResponseBody() {
      return new byte[0];
    }
  }
}
