package dev.capstile.service.http;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One request, which is never retried. It follows only a 307 or 308 within its origin, by which the
 * server says that it did nothing. Closing it, or interrupting its thread, ends it at any point.
 */
public final class RoundTrip implements AutoCloseable {
  /** More than any real chain; a loop ends with the last redirect as the answer. */
  private static final int MAX_REDIRECTS = 5;

  private final OutboundHttp http;
  private final String method;
  private final HttpUrl url;
  private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final CompletableFuture<Boolean> timedOut = new CompletableFuture<>();
  private byte @Nullable [] body;
  private @Nullable StickyCookies cookies;
  private int redirectsLeft = MAX_REDIRECTS;
  private boolean begun;
  private @Nullable SendAttempt current;
  private boolean closed;

  RoundTrip(OutboundHttp http, String method, HttpUrl url) {
    this.http = http;
    this.method = method;
    this.url = url;
    // A server that compresses may hold back a stream's events. One that insists is understood.
    headers.put("Accept-Encoding", "identity");
  }

  /** Sets a header, in place of any of that name. */
  public RoundTrip header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  public RoundTrip body(String contentType, byte[] content) {
    body = content;
    return header("Content-Type", contentType);
  }

  /** Sends these cookies, and adds to them those that the server sets. */
  public RoundTrip cookies(StickyCookies jar) {
    cookies = jar;
    return this;
  }

  public RoundTrip withoutRedirects() {
    redirectsLeft = 0;
    return this;
  }

  /** Closes the trip this long from now, whether it is connecting, waiting or being read. */
  public RoundTrip timeout(Duration time) {
    var _ =
        timedOut
            .completeOnTimeout(true, time.toMillis(), TimeUnit.MILLISECONDS)
            .thenRun(this::close);
    return this;
  }

  /** Sends the request, and reads the head of its response. */
  public HttpAnswer send() throws RequestFailure {
    return send(() -> true);
  }

  /** The same. {@code mayBegin} is asked once, just before the first byte would be written. */
  public HttpAnswer send(BooleanSupplier mayBegin) throws RequestFailure {
    try {
      return follow(() -> begun = begun || mayBegin.getAsBoolean());
    } catch (RequestFailure e) {
      throw timedOut.getNow(false)
          ? new RequestFailure("no answer came in time", e.mayHaveArrived())
          : e;
    }
  }

  @Override
  public void close() {
    SendAttempt last;
    synchronized (this) {
      last = closed ? null : current;
      closed = true;
    }
    if (last != null) {
      last.cancel();
    }
    timedOut.complete(false);
  }

  private HttpAnswer follow(BooleanSupplier mayBegin) throws RequestFailure {
    HttpUrl next = url;
    while (true) {
      var attempt = new SendAttempt(http.client(), method, next, mayBegin);
      hold(attempt);
      HttpAnswer answer = attempt.send(cookies == null ? headers : cookies.addTo(headers), body);
      if (answer != null) {
        if (cookies != null) {
          cookies.takeFrom(answer);
        }
        Optional<HttpUrl> moved = redirect(next, answer);
        if (moved.isEmpty() || redirectsLeft-- == 0) {
          return answer;
        }
        answer.finish();
        attempt.cancel();
        next = moved.get();
      }
    }
  }

  private synchronized void hold(SendAttempt attempt) throws RequestFailure {
    if (closed || Thread.currentThread().isInterrupted()) {
      throw RequestFailure.unsent("the call was given up");
    }
    current = attempt;
  }

  private static Optional<HttpUrl> redirect(HttpUrl from, HttpAnswer answer) {
    return answer.status() == 307 || answer.status() == 308
        ? Optional.ofNullable(answer.header("Location")).flatMap(from::resolveInOrigin)
        : Optional.empty();
  }
}
