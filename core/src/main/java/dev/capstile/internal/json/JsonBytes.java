package dev.capstile.internal.json;

import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;
import tools.jackson.databind.node.ValueNode;

/** Writes a value as UTF-8. A large one is measured first, so that it is in memory only once. */
public final class JsonBytes {
  private JsonBytes() {}

  /** The value on one line. */
  public static byte[] of(@Nullable Object value) {
    return of(value, 0);
  }

  /** The same, with {@code spare} unused bytes at the end. */
  public static byte[] of(@Nullable Object value, int spare) {
    Sink first = write(value, new byte[0], MemoryBudget.SMALL_BYTES);
    int length = Math.toIntExact(first.length + spare);
    return first.length <= MemoryBudget.SMALL_BYTES
        ? Arrays.copyOf(first.kept, length)
        : write(value, new byte[length], length).kept;
  }

  /** How many bytes the value takes. */
  public static long length(@Nullable Object value) {
    return write(value, new byte[0], 0).length;
  }

  /** Whether the value takes at most so many bytes. One that is far shorter is not written. */
  public static boolean fits(@Nullable Object value, long bytes) {
    return upperBound(value) <= bytes || length(value) <= bytes;
  }

  /** The length if every character had to be escaped. */
  private static long upperBound(@Nullable Object value) {
    return switch (value) {
      case null -> "null".length();
      case String text -> 2 + 6L * text.length();
      case Number number -> number.toString().length();
      case Boolean truth -> "false".length();
      case Map.Entry<?, ?> member ->
          upperBound(member.getKey()) + 1 + upperBound(member.getValue());
      case Map<?, ?> object -> upperBoundOfAll(object.entrySet());
      case List<?> list -> upperBoundOfAll(list);
      case ObjectNode object -> upperBoundOfAll(object.properties());
      case ArrayNode array -> upperBoundOfAll(array);
      case POJONode wrapped -> upperBound(wrapped.getPojo());
      case ValueNode scalar -> upperBound(scalar.isNull() ? null : scalar.asString());
      default -> length(value);
    };
  }

  private static long upperBoundOfAll(Iterable<?> parts) {
    long sum = "[]".length();
    for (Object part : parts) {
      sum += upperBound(part) + ",".length();
    }
    return sum;
  }

  private static Sink write(@Nullable Object value, byte[] into, int limit) {
    var sink = new Sink(into, limit);
    Json.MAPPER.writeValue(sink, value);
    return sink;
  }

  /** Keeps bytes up to a limit, and past it only counts them. */
  private static final class Sink extends OutputStream {
    private final int limit;
    private byte[] kept;
    private long length;

    Sink(byte[] kept, int limit) {
      this.kept = kept;
      this.limit = limit;
    }

    @Override
    public void write(int one) {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int count) {
      length += count;
      if (length <= limit) {
        kept = length > kept.length ? Arrays.copyOf(kept, (int) length) : kept;
        System.arraycopy(bytes, from, kept, (int) length - count, count);
      }
    }
  }
}
