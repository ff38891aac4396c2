package dev.capstile.internal.json;

import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/** Collects a long text with less than half the memory that a growing buffer would take. */
final class ChunkedText extends Writer {
  /** Jackson may write a few characters at a time, and each piece costs some 50 bytes. */
  private static final int PIECE = 8192;

  private final List<String> pieces = new ArrayList<>();
  private final StringBuilder last = new StringBuilder();

  @Override
  public void write(char[] chars, int from, int length) {
    last.append(chars, from, length);
    if (last.length() >= PIECE) {
      pieces.add(last.toString());
      last.setLength(0);
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  @Override
  public String toString() {
    if (pieces.isEmpty()) {
      return last.toString();
    }
    pieces.add(last.toString());
    last.setLength(0);
    return String.join("", pieces);
  }
}
