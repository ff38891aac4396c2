package dev.capstile.ledger.internal.history;

import dev.capstile.internal.json.Json;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import tools.jackson.core.type.TypeReference;

/** How many calls had each outcome, minute by minute. */
final class OutcomesByMinute {
  /** Takes some calls that were made at about one time. */
  interface Counter {
    void add(Instant time, String outcome, long calls);
  }

  private static final TypeReference<Map<String, long[]>> STORED = new TypeReference<>() {};

  private final Map<String, Map<Long, Long>> counts = new TreeMap<>();

  void add(Instant time, String outcome, long calls) {
    counts
        .computeIfAbsent(outcome, first -> new TreeMap<>())
        .merge(Math.floorDiv(time.getEpochSecond(), 60), calls, Long::sum);
  }

  /** For each outcome, an array in which minutes since 1970 alternate with their counts. */
  String toText() {
    Map<String, long[]> stored = new TreeMap<>();
    counts.forEach(
        (outcome, minutes) ->
            stored.put(
                outcome,
                minutes.entrySet().stream()
                    .flatMapToLong(minute -> LongStream.of(minute.getKey(), minute.getValue()))
                    .toArray()));
    return Json.MAPPER.writeValueAsString(stored);
  }

  /** Hands the counter what {@link #toText} wrote, and returns it. */
  static Counter read(String text, Counter counter) {
    Json.MAPPER
        .readValue(text, STORED)
        .forEach(
            (outcome, pairs) -> {
              for (int i = 0; i < pairs.length; i += 2) {
                counter.add(Instant.ofEpochSecond(pairs[i] * 60), outcome, pairs[i + 1]);
              }
            });
    return counter;
  }
}
