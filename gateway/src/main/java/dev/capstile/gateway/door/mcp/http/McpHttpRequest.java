package dev.capstile.gateway.door.mcp.http;

import dev.capstile.internal.call.CallerKey;
import dev.capstile.internal.call.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request and its response, for the thread that it came on. A write throws if the client
 * is gone or does not take it.
 */
public interface McpHttpRequest {

  /** All of a request header's values, joined by commas; null if it has none. */
  @Nullable String header(String name);

  /** Counts the request among the calls in flight. */
  void takePlace(CallerKey caller) throws Refusal;

  /** Keeps the request's place and memory past its response, and returns what releases them. */
  Runnable hold();

  /** Runs a quick action, on another thread, if the client hangs up. */
  void whenGone(Runnable action);

  void setHeader(String name, String value);

  /** Sends the whole response. */
  void send(int status, byte[] json);

  /** Sends the next part of an event stream, which the first call opens. */
  void stream(byte[]... parts);

  void endStream();
}
