package dev.capstile.internal.store;

import dev.capstile.call.Field;
import java.time.Duration;
import java.time.Instant;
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

  /** How many calls with each outcome were made in the step that begins at {@code start}. */
  record Step(Instant start, Map<String, Long> outcomes) {}

  /** Adds up the calls made from {@code since} and before {@code until}. */
  Usage usage(@Nullable Instant since, @Nullable Instant until, ProgressListener progress);

  /**
   * The outcomes in {@code count} steps, oldest first, of which the last holds {@code now}.
   *
   * @param step whole minutes; steps begin at its multiples, counted from 1970 in UTC
   */
  List<Step> outcomes(Instant now, Duration step, int count);

  /** The newest {@code limit} calls that match and come before a marker. */
  Page newest(AuditFilter filter, @Nullable PageMarker before, int limit);

  /** The newest writes that may or may not have happened. */
  default Page unknown(@Nullable PageMarker before, int limit) {
    return newest(new AuditFilter(null, null, "unknown", Map.of(), null, null), before, limit);
  }

  /**
   * At most {@code limit} calls of this call's run, oldest first: the run's last ones if the call
   * is among them, and otherwise those that lead up to it.
   */
  default List<AuditedCall> timeline(AuditedCall call, int limit) {
    String runId = call.call().fields().get(Field.RUN_ID);
    if (runId == null) {
      return List.of(call);
    }
    // Callers choose run ids, so another agent's may be the same by chance.
    var run = new AuditFilter(call.agentId(), null, null, Map.of(Field.RUN_ID, runId), null, null);
    List<AuditedCall> calls = newest(run, null, limit).calls();
    if (calls.stream().noneMatch(other -> other.position().equals(call.position()))) {
      var after = new EntryPosition(call.position().chain(), call.seq() + 1);
      calls = newest(run, new PageMarker(call.time(), after), limit).calls();
    }
    return calls.reversed();
  }
}
