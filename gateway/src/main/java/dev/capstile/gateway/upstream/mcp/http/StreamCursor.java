package dev.capstile.gateway.upstream.mcp.http;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a stateful stream has got to, and when its server wants it opened again. */
final class StreamCursor {
  /** What the official clients wait when a server names no time. */
  private static final long USUAL_MILLIS = 1000;

  /** Keeps a server that asks for no pause, and hangs up at once, from making a busy loop. */
  private static final long LEAST_MILLIS = 50;

  /** A server that is down costs two tries a minute. */
  private static final long LONGEST_BACK_OFF_MILLIS = 30_000;

  private @Nullable String lastEventId;
  private long retryMillis = USUAL_MILLIS;

  void note(String field, String value) {
    if (field.equals("id")) {
      lastEventId = value.matches("[ -~]+") ? value : null;
    } else if (value.matches("\\d{1,9}")) {
      retryMillis = Math.max(LEAST_MILLIS, Long.parseLong(value));
    }
  }

  /** Gives up what was missed. */
  void reset() {
    lastEventId = null;
  }

  boolean canResume() {
    return lastEventId != null;
  }

  Map<String, String> headers() {
    return lastEventId == null ? Map.of() : Map.of("Last-Event-ID", lastEventId);
  }

  /** Waits as long as the server asked, and twice as long for each try that failed. */
  void pause(int failures) throws InterruptedException {
    long backOff = Math.min(LONGEST_BACK_OFF_MILLIS, retryMillis << Math.min(failures, 16));
    Thread.sleep(Duration.ofMillis(Math.max(retryMillis, backOff)));
  }
}
