package dev.capstile.gateway.rpc;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.LargeJson;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.json.MessageBuffer;
import dev.capstile.internal.json.OverBudget;
import java.util.Arrays;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Reads one message from its parts, within the memory budget. A message that does not fit is only
 * scanned, to learn which request it is or answers. Closing this gives the memory back.
 */
public final class MessageReader implements AutoCloseable {
  /** Even as a tree of tiny values, a request this short costs too little to be worth counting. */
  private static final int TINY_REQUEST = 2048;

  private record Skipping(EnvelopeScanner envelope, OverBudget why) {}

  private final MessageBuffer buffer;
  private @Nullable Skipping skipping;
  private long size;

  /** A reader whose memory counts as this caller's. */
  public MessageReader(Object caller) {
    buffer = new MessageBuffer(caller);
  }

  /** How many bytes it has been given. */
  public long size() {
    return size;
  }

  /** Takes the next part of the message. */
  public void write(byte[] bytes, int from, int to) {
    size += to - from;
    if (skipping != null) {
      skipping.envelope().scan(bytes, from, to);
      LargeJson.letOthersRun(); // A fast sender never makes this thread wait.
      return;
    }
    try {
      buffer.write(bytes, from, to);
    } catch (OverBudget e) {
      var envelope = new EnvelopeScanner();
      buffer.drainTo(piece -> envelope.scan(piece, 0, piece.length));
      buffer.close();
      skipping = new Skipping(envelope, e);
    }
  }

  /** The message; null if there was only white space. Never throws for what the bytes hold. */
  public @Nullable RpcMessage finish() {
    if (skipping != null) {
      return skipping
          .envelope()
          .tooLarge(size > Json.MAX_BYTES ? OverBudget.overLimit() : skipping.why());
    }
    byte[] bytes = withoutBom(buffer.take());
    if (isBlank(bytes)) {
      return null;
    }
    boolean small = bytes.length <= MemoryBudget.SMALL_BYTES;
    try {
      RpcMessage message =
          small ? MessageCodec.read(bytes) : MessageCodec.readLarge(bytes, buffer.memory());
      if (hasRequest(message) && bytes.length > TINY_REQUEST) {
        buffer.memory().add(small ? costOfRequest(bytes) : extraCostOfRequest(bytes));
      }
      return message;
    } catch (OverBudget e) {
      var envelope = new EnvelopeScanner();
      envelope.scan(bytes, 0, bytes.length);
      return envelope.tooLarge(e);
    }
  }

  /** If the message is an answer, leaves its memory to the call that it answers. */
  public void handOver(
      @Nullable RpcMessage message, LongFunction<MemoryBudget.Reservation> memoryOfRequest) {
    JsonNode id =
        switch (message) {
          case RpcMessage.Result result -> result.id();
          case RpcMessage.Failure failure -> failure.id();
          case null, default -> null;
        };
    if (size > MemoryBudget.SMALL_BYTES && id != null && id.canConvertToLong()) {
      buffer.memory().moveTo(memoryOfRequest.apply(id.longValue()));
    }
  }

  @Override
  public void close() {
    buffer.close();
  }

  static boolean hasRequest(@Nullable RpcMessage message) {
    return message instanceof RpcMessage.Request || message instanceof RpcMessage.Batch;
  }

  private static long costOfRequest(byte[] bytes) {
    return (long) MemoryBudget.PER_REQUEST_BYTE * bytes.length
        + MemoryBudget.PER_TOKEN * Json.countTokens(bytes);
  }

  /** A large message has been paid for as if it were a result. */
  private static long extraCostOfRequest(byte[] bytes) {
    return (long) (MemoryBudget.PER_REQUEST_BYTE - MemoryBudget.PER_RESULT_BYTE) * bytes.length;
  }

  private static byte[] withoutBom(byte[] bytes) {
    int from = Json.bomLength(bytes);
    return from == 0 ? bytes : Arrays.copyOfRange(bytes, from, bytes.length);
  }

  private static boolean isBlank(byte[] bytes) {
    for (byte next : bytes) {
      if (next != ' ' && next != '\t' && next != '\r') {
        return false;
      }
    }
    return true;
  }
}
