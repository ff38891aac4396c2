package dev.capstile.internal.store;

import dev.capstile.call.Field;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Questions about many calls, each with its latest outcome. The answers are always up to date:
 * summaries only make them quick, and whatever no summary covers is read from the entries. Nothing
 * is written. Any method may throw {@link StoreException}.
 */
public interface CallHistory {
  /**
   * Some calls, newest first.
   *
   * @param next where the older ones go on; null if there are none
   */
  record Page(List<AuditedCall> calls, @Nullable PageMarker next) {}

  /**
   * One page of a search.
   *
   * @param total how many calls match, on all pages
   * @param skipped how many of them are on the pages before this one
   */
  record Found(List<AuditedCall> calls, @Nullable PageMarker next, long total, long skipped) {}

  /** Which calls of a search come first. */
  enum Order {
    NEWEST,
    OLDEST
  }

  /** How many calls with each outcome were made from {@code start} and before {@code end}. */
  record Step(Instant start, Instant end, Map<String, Long> outcomes) {}

  /** Adds up the calls made from {@code since} and before {@code until}. */
  Usage usage(@Nullable Instant since, @Nullable Instant until, ProgressListener progress);

  /**
   * The outcomes from {@code since} and before {@code until}, oldest first.
   *
   * @param step steps begin at its multiples, counted from 1970 in UTC, so the first and the last
   *     may be shorter
   */
  List<Step> outcomes(Instant since, Instant until, Duration step);

  /** At most {@code limit} calls that match, and that follow a marker in this order. */
  Found search(CallQuery query, Order order, @Nullable PageMarker after, int limit);

  /**
   * How many of the calls that match have each value of a facet. Callers can make names up, so only
   * the 10,000 values of the newest calls are counted.
   *
   * @param facet one that is matched as a {@link Facet.Match#NAME}
   */
  Map<String, Long> count(CallQuery query, Facet facet);

  /** The newest {@code limit} calls that match and come before a marker. */
  Page newest(AuditFilter filter, @Nullable PageMarker before, int limit);

  /** The writes that a person has yet to resolve, newest first, without their retries. */
  default Found unknown(@Nullable PageMarker before, int limit) {
    return search(CallQuery.ALL.with(Facet.WRITE, Facet.IN_DOUBT), Order.NEWEST, before, limit);
  }

  /** At most {@code limit} calls of this call's run, oldest first, around the call itself. */
  default Found timeline(AuditedCall call, int limit) {
    String runId = call.call().fields().get(Field.RUN_ID);
    if (runId == null) {
      return new Found(List.of(call), null, 1, 0);
    }
    // Callers choose run ids, so another agent's may be the same by chance.
    CallQuery run = CallQuery.ALL.with(Facet.AGENT, call.agentId()).with(Facet.RUN, runId);
    var mark = new PageMarker(call.time(), call.position());
    Found earlier = search(run, Order.NEWEST, mark, limit - 1);
    List<AuditedCall> later = search(run, Order.OLDEST, mark, limit - 1).calls();
    int before =
        Math.min(earlier.calls().size(), Math.max((limit - 1) / 2, limit - 1 - later.size()));
    List<AuditedCall> calls = new ArrayList<>(earlier.calls().subList(0, before).reversed());
    calls.add(call);
    later.stream().limit(limit - calls.size()).forEach(calls::add);
    return new Found(calls, null, earlier.total(), earlier.total() - earlier.skipped() - before);
  }
}
