package dev.capstile.gateway.rpc;

import dev.capstile.internal.json.MemoryBudget;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One message on each line of a pair of streams. Blank lines, CRLF and a BOM do no harm. */
public final class LineTransport implements Transport {
  private final InputStream in;
  private final OutputStream out;

  /** As much as a pipe holds. */
  private final byte[] buffer = new byte[64 * 1024];

  private int position;
  private int limit;

  /** Holds the memory of the last message, if that was a request. */
  private @Nullable MessageReader lastRequest;

  private volatile LongFunction<MemoryBudget.Reservation> memoryOfRequest =
      _ -> MemoryBudget.HEAP.none(this);

  public LineTransport(InputStream in, OutputStream out) {
    this.in = in;
    this.out = out;
  }

  @Override
  public @Nullable RpcMessage receive() throws IOException {
    keepMemory().run();
    while (fill()) {
      RpcMessage message = readLine();
      if (message != null) {
        return message;
      }
    }
    return null;
  }

  @Override
  public void send(RpcMessage message) throws IOException {
    // One write, so that a failure cannot leave a whole message that lacks only its line end.
    out.write(MessageCodec.writeLine(message));
    out.flush();
    if (out instanceof PrintStream printer && printer.checkError()) {
      throw new IOException("the output is closed");
    }
  }

  @Override
  public void countAnswersIn(LongFunction<MemoryBudget.Reservation> memory) {
    memoryOfRequest = memory;
  }

  @Override
  public Runnable keepMemory() {
    MessageReader kept = lastRequest;
    lastRequest = null;
    return kept == null ? () -> {} : kept::close;
  }

  /** Null for a blank line. */
  private @Nullable RpcMessage readLine() throws IOException {
    var line = new MessageReader(this);
    RpcMessage message = null;
    try {
      boolean ended = false;
      while (!ended && fill()) {
        int end = endOfLine();
        line.write(buffer, position, end);
        ended = advance(end);
      }
      message = line.finish();
      return message;
    } finally {
      if (MessageReader.hasRequest(message)) {
        lastRequest = line;
      } else {
        line.handOver(message, memoryOfRequest);
        line.close();
      }
    }
  }

  /** Whether there is more input. */
  private boolean fill() throws IOException {
    if (position == limit) {
      position = 0;
      limit = in.read(buffer);
    }
    return limit >= 0;
  }

  private int endOfLine() {
    int end = position;
    while (end < limit && buffer[end] != '\n') {
      end++;
    }
    return end;
  }

  /** Moves past {@code end}, and says whether the line ended there. */
  private boolean advance(int end) {
    position = Math.min(end + 1, limit);
    return end < limit;
  }
}
