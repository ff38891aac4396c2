package dev.capstile.gateway.door.http;

import static java.util.Objects.requireNonNull;

import io.helidon.http.HeaderNames;
import io.helidon.http.HeaderValues;
import io.helidon.http.Method;
import io.helidon.http.ServerRequestHeaders;
import io.helidon.webserver.CloseConnectionException;
import io.helidon.webserver.http.ServerRequest;
import io.helidon.webserver.http.ServerResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One request and its response. Every wait for the client has a deadline. */
final class HttpRequestContext {
  private final ClientConnection connection = ClientConnection.current();
  private final ServerRequest request;
  private final ServerResponse response;
  private Body body;
  private boolean answered;
  private boolean last;
  private @Nullable OutputStream stream;

  private enum Body {
    /** There is none, or it has been read. */
    DONE,
    /** It is on its way with a stated length, so it can be skipped. */
    SKIPPABLE,
    /** Where it ends is not known, so the connection cannot take another request. */
    LOST
  }

  HttpRequestContext(ServerRequest request, ServerResponse response) {
    this.request = request;
    this.response = response;
    this.body = bodyOf(request.headers());
    connection.beginRequest();
  }

  ServerRequest request() {
    return request;
  }

  String peer() {
    return connection.peer();
  }

  /** The body, or its first {@code limit} bytes. */
  byte[] readBody(int limit, IntConsumer meter) {
    if (body == Body.DONE) {
      return new byte[0];
    }
    body = Body.LOST;
    long stated = request.headers().contentLength().orElse(limit);
    byte[] bytes = connection.receive(meter, () -> readUpTo((int) Math.min(limit, stated + 1)));
    if (bytes.length < limit) {
      body = Body.DONE;
    }
    return bytes;
  }

  /** Writes the response, and throws if the client is gone or does not take it. */
  void send(HttpReply reply) {
    response.status(reply.status());
    reply.headers().forEach(response::header);
    byte[] content = reply.content();
    response.contentLength(content.length);
    beginAnswer();
    if (isHead()) {
      connection.send(response::send);
    } else if (content.length <= ClientConnection.PIECE) {
      connection.send(() -> response.send(content));
    } else {
      stream(content);
      endStream();
    }
  }

  void setHeader(String name, String value) {
    response.header(name, value);
  }

  /** Writes the next part of a response, and throws as {@link #send} does. */
  void stream(byte[]... parts) {
    if (stream == null) {
      beginAnswer();
      stream = response.outputStream();
    }
    connection.sendInPieces(stream, parts);
  }

  void endStream() {
    connection.endPieces(requireNonNull(stream));
  }

  /** Runs a quick action, on another thread, if the client hangs up before its next request. */
  void whenGone(Runnable action) {
    if (body == Body.DONE) {
      connection.readAhead(action);
    }
  }

  /** As {@link #whenGone}, but cheaper, and the action may come a fifth of a second late. */
  void soonAfterGone(Runnable action) {
    if (body == Body.DONE) {
      connection.readAheadIfSlow(action);
    }
  }

  /** Has the connection end after this response, and tells the client so. */
  void makeLast() {
    last = true;
  }

  boolean isHead() {
    return request.prologue().method().equals(Method.HEAD);
  }

  boolean isAnswered() {
    return answered;
  }

  /** Readies the connection for its next request, or ends it. */
  void finish() {
    switch (body) {
      case DONE -> {}
      case SKIPPABLE -> connection.discard(request.content()::consume);
      case LOST -> connection.linger();
    }
    if (last
        || body == Body.LOST
        || request.headers().containsToken(HeaderValues.CONNECTION_CLOSE)) {
      throw new CloseConnectionException("the last request has been answered");
    }
    connection.endRequest();
  }

  private void beginAnswer() {
    answered = true;
    if (last || body == Body.LOST) {
      response.header(HeaderValues.CONNECTION_CLOSE);
    }
  }

  private byte[] readUpTo(int limit) {
    try {
      return request.content().inputStream().readNBytes(limit);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Body bodyOf(ServerRequestHeaders headers) {
    if (headers.contains(HeaderNames.TRANSFER_ENCODING)) {
      return Body.LOST;
    }
    if (headers.contentLength().orElse(0) == 0) {
      return Body.DONE;
    }
    // A client that asked whether to send its body may or may not do so after a refusal.
    return headers.contains(HeaderNames.EXPECT) ? Body.LOST : Body.SKIPPABLE;
  }
}
