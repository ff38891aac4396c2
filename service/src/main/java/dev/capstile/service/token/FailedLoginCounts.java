package dev.capstile.service.token;

import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.Token;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts of failed logins, in bounded space. For one thread at a time. */
final class FailedLoginCounts {
  /** Enough to tell one stale client from many. */
  private static final int MAX_NAMES = 8;

  private static final String OTHERS = "others";

  private final Map<String, Long> reasons = new TreeMap<>();
  private final Map<String, Long> peers = new TreeMap<>();
  private final Map<String, Long> tokens = new TreeMap<>();
  private Instant first = Instant.MAX;
  private Instant last = Instant.MIN;

  void add(Instant time, String why, String peer, @Nullable Token token) {
    span(time, time);
    reasons.merge(why, 1L, Long::sum);
    count(peers, peer, 1);
    if (token != null) {
      count(tokens, token.id(), 1);
    }
  }

  void addAll(FailedLoginCounts other) {
    span(other.first, other.last);
    other.reasons.forEach((why, times) -> reasons.merge(why, times, Long::sum));
    other.peers.forEach((peer, times) -> count(peers, peer, times));
    other.tokens.forEach((id, times) -> count(tokens, id, times));
  }

  boolean isEmpty() {
    return reasons.isEmpty();
  }

  Map<String, Object> detail() {
    var detail = new TreeMap<String, Object>(Map.of("why", reasons, "peers", peers));
    detail.put("tokenIds", tokens);
    detail.put("count", reasons.values().stream().mapToLong(Long::longValue).sum());
    detail.put("first", AuditTime.format(first));
    detail.put("last", AuditTime.format(last));
    return detail;
  }

  private void span(Instant from, Instant to) {
    first = from.isBefore(first) ? from : first;
    last = to.isAfter(last) ? to : last;
  }

  private static void count(Map<String, Long> counts, String name, long times) {
    boolean fits = counts.size() < MAX_NAMES || counts.containsKey(name);
    counts.merge(fits ? name : OTHERS, times, Long::sum);
  }
}
