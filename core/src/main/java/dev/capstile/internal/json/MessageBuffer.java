package dev.capstile.internal.json;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Collects one message as it arrives, within the size limit and the {@link MemoryBudget}. */
public final class MessageBuffer implements AutoCloseable {
  /**
   * How far a message that does not fit is still read, to learn how its call ended. It takes about
   * a second to skip this much, and an endless answer must not be read for ever.
   */
  public static final int MAX_SKIPPED = 8 * Json.MAX_BYTES;

  private final MemoryBudget.Reservation memory;
  private final List<byte[]> pieces = new ArrayList<>();
  private final ByteArrayOutputStream last = new ByteArrayOutputStream();
  private int size;

  /** A buffer whose memory counts as this caller's. */
  public MessageBuffer(Object caller) {
    memory = MemoryBudget.HEAP.reserve(caller);
  }

  /** Covers the bytes at the cost of a result; nothing if the message is small. */
  public MemoryBudget.Reservation memory() {
    return memory;
  }

  /** Adds bytes. They are added even if this throws, after which no more should be. */
  public void write(byte[] bytes, int from, int to) throws OverBudget {
    last.write(bytes, from, to - from);
    size += to - from;
    if (size > Json.MAX_BYTES) {
      throw OverBudget.overLimit();
    }
    if (last.size() > MemoryBudget.SMALL_BYTES) {
      memory.add((long) MemoryBudget.PER_RESULT_BYTE * last.size());
      pieces.add(last.toByteArray());
      last.reset();
      LargeJson.letOthersRun(); // A fast sender never makes this thread wait.
    }
  }

  /** Reads a stream to its end, and returns all of it. */
  public byte[] readAll(InputStream in) throws IOException, OverBudget {
    byte[] part = new byte[1024];
    try {
      for (int length; (length = in.read(part)) >= 0; ) {
        write(part, 0, length);
        if (length == part.length && length < MemoryBudget.SMALL_BYTES) {
          part = new byte[8 * length]; // Only now, as most answers are short.
        }
      }
    } catch (OverBudget e) {
      close();
      throw e;
    }
    return take();
  }

  /** Empties the buffer into one array. Its memory stays reserved. */
  public byte[] take() {
    ByteBuffer all = ByteBuffer.allocate(size);
    drainTo(all::put);
    return all.array();
  }

  /** Empties the buffer piece by piece. */
  public void drainTo(Consumer<byte[]> reader) {
    pieces.forEach(reader);
    reader.accept(last.toByteArray());
    pieces.clear();
    last.reset();
    size = 0;
  }

  @Override
  public void close() {
    pieces.clear();
    memory.close();
  }
}
