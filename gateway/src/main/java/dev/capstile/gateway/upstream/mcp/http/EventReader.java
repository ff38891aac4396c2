package dev.capstile.gateway.upstream.mcp.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.capstile.gateway.rpc.MessageReader;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.json.MessageBuffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads server-sent events as messages, within the memory budget. */
final class EventReader {
  /** The input holds a message so far past the limit that its end is not waited for. */
  static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1L;
  }

  /** Far more than any field but {@code data} needs; the rest of a longer one is dropped. */
  private static final int MAX_FIELD = 4096;

  private static final String BOM = "\u00EF\u00BB\u00BF";

  private static final byte[] LINE_END = {'\n'};

  private final InputStream in;
  private final MemoryBudget.Reservation memory;
  private final BiConsumer<String, String> fields;
  private final byte[] buffer = new byte[8192];
  private int position;
  private int limit;
  private boolean afterReturn;

  /** {@code fields} hears each whole event's {@code id}, and {@code retry}. */
  EventReader(InputStream in, MemoryBudget.Reservation memory, BiConsumer<String, String> fields) {
    this.in = in;
    this.memory = memory;
    this.fields = fields;
  }

  /** The next event's message; null at the end. Half an event is dropped. */
  @Nullable RpcMessage next() throws IOException {
    return next(_ -> memory);
  }

  /** The same, for a stream that carries the answers to many requests. */
  @Nullable RpcMessage next(LongFunction<MemoryBudget.Reservation> memoryOfRequest)
      throws IOException {
    RpcMessage message = null;
    while (message == null && hasLine()) {
      try (var data = new MessageReader(memory.caller())) {
        message = readEvent(data);
        data.handOver(message, memoryOfRequest);
      }
    }
    return message;
  }

  /**
   * Reads the {@code endpoint} event that opens an HTTP+SSE stream; null if another comes first.
   */
  @Nullable String endpoint() throws IOException {
    String type = "";
    String data = "";
    while (hasLine()) {
      if (!atLineEnd()) {
        switch (name()) {
          case "data", BOM + "data" -> data = text().strip();
          case "event", BOM + "event" -> type = text();
          default -> text();
        }
      } else if (!data.isEmpty()) {
        endLine();
        return type.equals("endpoint") ? data : null;
      }
      endLine();
    }
    return null;
  }

  /** Null if the event holds no message. */
  private @Nullable RpcMessage readEvent(MessageReader data) throws IOException {
    String type = "";
    String id = null;
    while (hasLine()) {
      if (atLineEnd()) {
        endLine();
        if (id != null) {
          fields.accept("id", id);
        }
        return type.isEmpty() || type.equals("message") ? data.finish() : null;
      }
      switch (name()) {
        case "data", BOM + "data" -> append(data);
        case "event", BOM + "event" -> type = text();
        case "id", BOM + "id" -> id = text();
        case "retry", BOM + "retry" -> fields.accept("retry", text());
        default -> text();
      }
      endLine();
    }
    return null;
  }

  /** Reads up to a field's value. */
  private String name() throws IOException {
    var name = new StringBuilder();
    while (!atLineEnd() && buffer[position++] != ':') {
      if (name.length() < MAX_FIELD) {
        name.append((char) (buffer[position - 1] & 0xFF));
      }
    }
    if (!atLineEnd() && buffer[position] == ' ') {
      position++;
    }
    return name.toString();
  }

  private void append(MessageReader data) throws IOException {
    if (data.size() > 0) {
      data.write(LINE_END, 0, 1);
    }
    while (data.size() <= MessageBuffer.MAX_SKIPPED && !atLineEnd()) {
      int from = skipPart();
      data.write(buffer, from, position);
    }
    if (data.size() > MessageBuffer.MAX_SKIPPED) {
      throw new TooLarge();
    }
  }

  private String text() throws IOException {
    var text = new ByteArrayOutputStream();
    while (!atLineEnd()) {
      int from = skipPart();
      text.write(buffer, from, text.size() < MAX_FIELD ? position - from : 0);
    }
    return text.toString(ISO_8859_1);
  }

  /** Moves to the end of the line or of the buffer, and returns where it started. */
  private int skipPart() {
    int from = position;
    while (position < limit && buffer[position] != '\n' && buffer[position] != '\r') {
      position++;
    }
    return from;
  }

  /**
   * Skips the LF of a CRLF only now, as to wait for it would hold back an event that ends in CR.
   */
  private boolean hasLine() throws IOException {
    if (afterReturn && fill() && buffer[position] == '\n') {
      position++;
    }
    afterReturn = false;
    return fill();
  }

  private boolean atLineEnd() throws IOException {
    return !fill() || buffer[position] == '\n' || buffer[position] == '\r';
  }

  private void endLine() throws IOException {
    afterReturn = fill() && buffer[position++] == '\r';
  }

  private boolean fill() throws IOException {
    if (position == limit) {
      position = 0;
      limit = in.read(buffer);
    }
    return limit >= 0;
  }
}
