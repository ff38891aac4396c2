package dev.capstile.ledger.internal.history;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.store.Usage;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A count of like things, with what little can be kept of their texts in constant memory. */
final class SampledCount {
  /** A text that makes up more than one part in this many plus one is never dropped. */
  private static final int COMMONEST = 8;

  private final Map<String, Long> commonest = new TreeMap<>();
  private long count;
  private Instant first = Instant.MAX;
  private Instant last = Instant.MIN;
  private @Nullable String least;
  private @Nullable String greatest;

  void count(long calls, Instant from, Instant to) {
    count += calls;
    first = from.isBefore(first) ? from : first;
    last = to.isAfter(last) ? to : last;
  }

  void widen(String text) {
    least = least == null || text.compareTo(least) < 0 ? text : least;
    greatest = greatest == null || text.compareTo(greatest) > 0 ? text : greatest;
  }

  /** The algorithm of Misra and Gries: one text too many costs each the count of the rarest. */
  void sample(String text, long times) {
    commonest.merge(text, times, Long::sum);
    if (commonest.size() > COMMONEST) {
      long rarest = Collections.min(commonest.values());
      commonest.replaceAll((kept, seen) -> seen - rarest);
      commonest.values().removeIf(seen -> seen == 0);
    }
  }

  Usage.Calls toCalls(UsageCounter.CallKey key) {
    return new Usage.Calls(
        key.agentId(), key.tool(), key.outcome(), key.reason(), count, first, last, commonest);
  }

  Usage.Needs toNeeds(UsageCounter.NeedKey key) {
    return new Usage.Needs(
        key.agentId(),
        key.name(),
        key.verdict(),
        key.reason(),
        key.rule(),
        count,
        last,
        requireNonNull(least),
        requireNonNull(greatest),
        commonest);
  }
}
