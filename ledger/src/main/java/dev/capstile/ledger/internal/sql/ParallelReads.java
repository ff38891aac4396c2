package dev.capstile.ledger.internal.sql;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Spreads slow reads over the processors. */
public final class ParallelReads {
  /** Enough that processors seldom wait for each other, and few enough to hold the results. */
  private static final int BATCH = 8;

  private ParallelReads() {}

  /** The results in the order of their inputs. Each batch is read only when it is reached. */
  public static <I, R> Iterator<R> map(Stream<I> inputs, Function<I, R> read) {
    Iterator<I> rest = inputs.iterator();
    Stream<List<I>> batches = Stream.generate(() -> take(rest)).takeWhile(next -> !next.isEmpty());
    return batches.flatMap(batch -> batch.parallelStream().map(read).toList().stream()).iterator();
  }

  private static <I> List<I> take(Iterator<I> rest) {
    List<I> batch = new ArrayList<>();
    while (batch.size() < BATCH && rest.hasNext()) {
      batch.add(rest.next());
    }
    return batch;
  }
}
