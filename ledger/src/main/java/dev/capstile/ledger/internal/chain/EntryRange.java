package dev.capstile.ledger.internal.chain;

import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The entries of one chain from {@code first} to {@code last}, both included. */
public record EntryRange(String chain, long first, long last) {
  /** How many entries belong here. */
  public long size() {
    return last - first + 1;
  }

  /** This range, cut after each multiple of {@code length}. */
  public Stream<EntryRange> split(int length) {
    return LongStream.iterate(first, from -> from <= last, from -> end(from, length) + 1)
        .mapToObj(from -> new EntryRange(chain, from, Math.min(end(from, length), last)));
  }

  private static long end(long seq, int length) {
    return Math.ceilDiv(seq, length) * length;
  }
}
