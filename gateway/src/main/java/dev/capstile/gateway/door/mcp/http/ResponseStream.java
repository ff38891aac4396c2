package dev.capstile.gateway.door.mcp.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.capstile.gateway.mcp.McpHeaders;
import dev.capstile.gateway.rpc.Alarms;
import dev.capstile.gateway.rpc.MessageCodec;
import dev.capstile.gateway.rpc.RpcMessage;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;

/**
 * One response, to which any thread may post while the connection's own thread writes. It becomes
 * an event stream only once something has to be sent before its end.
 */
final class ResponseStream {

  /** How often to ask whether the response may stay open: as often as revocations are read. */
  private static final Duration RECHECK = Duration.ofMillis(500);

  /** Half of the shortest common limit that proxies set on silence. */
  private static final Duration KEEP_ALIVE = Duration.ofSeconds(15);

  /** Far more than a client that reads is ever behind. One that does not is soon cut off. */
  private static final int MAX_BEHIND = 1024;

  private static final byte[] DATA = "event: message\ndata: ".getBytes(US_ASCII);
  private static final byte[] END = "\n\n".getBytes(US_ASCII);
  private static final byte[] COMMENT = ":\n\n".getBytes(US_ASCII);

  enum EndReason {
    FINISHED,
    CLIENT_GONE,
    DISALLOWED
  }

  private enum Signal {
    RECHECK,
    FINISH
  }

  private final McpHttpRequest http;

  /** Messages and signals. */
  private final BlockingQueue<Object> queue = new LinkedBlockingQueue<>();

  private volatile boolean recheckDue;
  private volatile boolean taking;
  private volatile boolean gone;
  private boolean streaming;
  private long lastWrite = System.nanoTime();

  ResponseStream(McpHttpRequest http) {
    this.http = http;
    this.taking = canStream(http);
  }

  static boolean canStream(McpHttpRequest http) {
    String accept = http.header("Accept");
    String types = accept == null ? "*/*" : accept.toLowerCase(Locale.ROOT);
    return types.contains(McpHeaders.EVENT_STREAM) || types.contains("/*");
  }

  /** Queues a message; false if it will not be sent. */
  boolean post(RpcMessage message) {
    return taking && queue.size() < MAX_BEHIND && queue.add(message);
  }

  /** Ends {@link #pump} after what has been posted. */
  void finish() {
    queue.add(Signal.FINISH);
  }

  /** Sends the response's head now. */
  void open() {
    write(COMMENT);
  }

  /** Writes what is posted, for as long as {@code allowed} holds. */
  EndReason pump(BooleanSupplier allowed) {
    // At once: a write to a client that has hung up succeeds, and would count as a delivery.
    http.whenGone(this::lose);
    Future<?> rechecks = Alarms.every(RECHECK, this::askForRecheck);
    try {
      while (true) {
        Object next = queue.take();
        if (gone || next == Signal.FINISH) {
          return gone ? EndReason.CLIENT_GONE : EndReason.FINISHED;
        }
        if (recheckDue) {
          recheckDue = false;
          if (!allowed.getAsBoolean()) {
            return EndReason.DISALLOWED;
          }

          if (taking && System.nanoTime() - lastWrite > KEEP_ALIVE.toNanos()) {
            write(COMMENT);
          }
        }
        if (next instanceof RpcMessage message) {
          writeEvent(message);
        }
      }
    } catch (InterruptedException serverStops) {
      return EndReason.CLIENT_GONE;
    } finally {
      rechecks.cancel(false);
      taking = false;
      queue.clear();
    }
  }

  /** Ends the response with its answer. {@code status} counts unless the stream is open already. */
  void answer(int status, RpcMessage answer) {
    if (streaming) {
      (answer instanceof RpcMessage.Batch(var all) ? all : List.of(answer))
          .forEach(this::writeEvent);
      http.endStream();
    } else {
      http.send(status, MessageCodec.write(answer));
    }
  }

  /** Ends the response with no answer, as only a stream can. */
  void end() {
    if (!streaming) {
      open();
    }
    http.endStream();
  }

  private void askForRecheck() {
    recheckDue = true; // So that it need not wait behind the messages.
    queue.add(Signal.RECHECK);
  }

  private void lose() {
    gone = true;
    finish();
  }

  private void writeEvent(RpcMessage message) {
    write(DATA, MessageCodec.write(message), END);
  }

  private void write(byte[]... parts) {
    streaming = true;
    http.stream(parts);
    lastWrite = System.nanoTime();
  }
}
