package dev.capstile.ledger.internal.history;

import dev.capstile.call.Field;
import dev.capstile.internal.store.AuditFilter;
import java.sql.SQLException;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A Bloom filter that says whether a slice may hold a call that matches. It does the job of six
 * indexes, two of them on random ids, and is written once. The hashes are part of the stored form.
 */
final class SliceBloomFilter {
  /** With eight probes, about one slice in three hundred is searched in vain. */
  private static final int BITS_PER_KEY = 12;

  private static final int PROBES = 8;

  private final byte[] bits;

  private SliceBloomFilter(byte[] bits) {
    this.bits = bits;
  }

  /** Collects the keys first, as their number decides the size. */
  static final class Builder {
    private final Set<Long> keys = new HashSet<>();

    void add(CallRow call) throws SQLException {
      keys.add(key('r', call.runId()));
      keys.add(key('t', call.traceId()));
      // An agent and a tool may each be in every slice and never meet, so each mix has a key.
      long[] parts = parts(call.agentId(), call.actorId(), call.tool(), call.outcome());
      if (!keys.contains(mix(parts, -1))) {
        for (int chosen = 0; chosen < 1 << parts.length; chosen++) {
          keys.add(mix(parts, chosen));
        }
      }
    }

    SliceBloomFilter build() {
      var bloomFilter = new SliceBloomFilter(new byte[keys.size() * BITS_PER_KEY / Byte.SIZE + 1]);
      for (long key : keys) {
        bloomFilter
            .probes(key)
            .forEach(bit -> bloomFilter.bits[bit >> 3] |= (byte) (1 << (bit & 7)));
      }
      return bloomFilter;
    }
  }

  static SliceBloomFilter parse(String text) {
    return new SliceBloomFilter(Base64.getDecoder().decode(text));
  }

  String toText() {
    return Base64.getEncoder().encodeToString(bits);
  }

  /** False only if no call that was added matches. */
  boolean mayMatch(AuditFilter filter) {
    Map<Field, String> fields = filter.fields();
    long[] parts =
        parts(filter.agentId(), fields.get(Field.ACTOR_ID), filter.tool(), filter.outcome());
    return LongStream.of(
            mix(parts, -1),
            key('r', fields.get(Field.RUN_ID)),
            key('t', fields.get(Field.TRACE_ID)))
        .filter(key -> key != 0)
        .allMatch(key -> probes(key).allMatch(bit -> (bits[bit >> 3] & (1 << (bit & 7))) != 0));
  }

  private IntStream probes(long key) {
    return IntStream.range(0, PROBES)
        .map(i -> Math.floorMod(scramble(key + i), bits.length * Byte.SIZE));
  }

  private static long[] parts(
      @Nullable String agent,
      @Nullable String actor,
      @Nullable String tool,
      @Nullable String outcome) {
    return new long[] {key('a', agent), key('p', actor), key('n', tool), key('o', outcome)};
  }

  /** The key of those parts whose bits are set in {@code chosen}. */
  private static long mix(long[] parts, int chosen) {
    long sum = 0;
    for (int i = 0; i < parts.length; i++) {
      sum += parts[i] * ((chosen >> i) & 1);
    }
    return sum;
  }

  /** Zero for no value, so that it adds nothing to a mix. */
  private static long key(char column, @Nullable String value) {
    return value == null ? 0 : scramble(((long) column << Integer.SIZE) + value.hashCode());
  }

  /** Lets every bit of the value change every bit of the result. */
  private static long scramble(long value) {
    long mixed = (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 29)) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 32);
  }
}
