package dev.capstile.ledger.internal.history;

import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.Facet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeMap;

/** Counts the outcomes of a period's calls, step by step. */
final class StepCounter implements MatchingCalls.Visitor {
  private final long stepMillis;
  private final long first;
  private final List<CallHistory.Step> steps = new ArrayList<>();

  StepCounter(Instant since, Instant until, Duration step) {
    this.stepMillis = step.toMillis();
    this.first = Math.floorDiv(since.toEpochMilli(), stepMillis);
    for (Instant start = since; start.isBefore(until); start = steps.getLast().end()) {
      Instant end = Instant.ofEpochMilli((first + steps.size() + 1) * stepMillis);
      steps.add(new CallHistory.Step(start, end.isBefore(until) ? end : until, new TreeMap<>()));
    }
  }

  List<CallHistory.Step> steps() {
    return steps;
  }

  @Override
  public boolean indexed(Slice.Summary summary, SliceIndex index, BitSet matches)
      throws SQLException {
    SliceColumn outcomes = index.column(Facet.OUTCOME).orElseThrow();
    String[] lines = outcomes.lines();
    long[][] calls = new long[steps.size()][lines.length];
    int start = stepOf(summary.earliest());
    boolean inOneStep = start == stepOf(summary.latest());
    for (int entry = matches.nextSetBit(0); entry >= 0; entry = matches.nextSetBit(entry + 1)) {
      calls[inOneStep ? start : stepOf(index.time(entry))][outcomes.lineOf(entry)]++;
    }
    for (int step = 0; step < steps.size(); step++) {
      for (int line = 0; line < lines.length; line++) {
        if (calls[step][line] > 0) {
          steps.get(step).outcomes().merge(lines[line].strip(), calls[step][line], Long::sum);
        }
      }
    }
    return true;
  }

  @Override
  public void row(String chain, CallRow call) throws SQLException {
    steps.get(stepOf(call.time())).outcomes().merge(call.outcome(), 1L, Long::sum);
  }

  private int stepOf(Instant time) {
    return (int) (Math.floorDiv(time.toEpochMilli(), stepMillis) - first);
  }
}
