package dev.capstile.internal.json;

import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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
