package dev.capstile.gateway.door.http;

import dev.capstile.gateway.door.mcp.http.McpHttpRequest;
import dev.capstile.gateway.mcp.McpHeaders;
import dev.capstile.internal.call.CallerKey;
import dev.capstile.internal.call.Refusal;
import io.helidon.http.HeaderNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An HTTP request and its share of what is in flight, as the MCP endpoint sees them. */
record HelidonMcpRequest(HttpRequestContext http, CallsInFlight.Share share)
    implements McpHttpRequest {

  @Override
  public @Nullable String header(String name) {
    List<String> values = http.request().headers().all(HeaderNames.create(name), List::of);
    return values.isEmpty() ? null : String.join(",", values).strip();
  }

  @Override
  public void takePlace(CallerKey caller) throws Refusal {
    share.takePlace(caller);
  }

  @Override
  public Runnable hold() {
    return share.hold();
  }

  @Override
  public void whenGone(Runnable action) {
    http.whenGone(action);
  }

  @Override
  public void setHeader(String name, String value) {
    http.setHeader(name, value);
  }

  @Override
  public void send(int status, byte[] json) {
    http.send(HttpReply.written(status, json));
  }

  @Override
  public void stream(byte[]... parts) {
    if (!http.isAnswered()) {
      setHeader("Content-Type", McpHeaders.EVENT_STREAM);
      setHeader("Cache-Control", "no-store, no-transform");
      setHeader("X-Accel-Buffering", "no");
    }
    http.stream(parts);
  }

  @Override
  public void endStream() {
    http.endStream();
  }
}
