package dev.capstile.bench.load;

import dev.capstile.bench.load.Wrk.Figures;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** What a load should reach. It is judged by the median of the rounds. */
sealed interface PerformanceTarget {
  List<PerformanceTarget> ALL =
      List.of(
          new Ratio(Load.READS, Load.NGINX, 0.25),
          new Latency(Load.READS, "p99", Figures::p99Millis, 30),
          new Ratio(Load.WRITES, Load.NGINX, 0.14),
          new Latency(Load.WRITES, "p99", Figures::p99Millis, 30),
          new Ratio(Load.MCP, Load.MCP_PROXY, 4.5),
          new Latency(Load.SINGLE_WRITES, "p50", Figures::p50Millis, 1.5),
          new Ratio(Load.STORED_READS, Load.READS, 0.8),
          new Ratio(Load.STORED_WRITES, Load.WRITES, 0.8),
          new Ratio(Load.STORED_MCP, Load.MCP, 0.8),
          new Ratio(Load.STORED_SINGLE_WRITES, Load.SINGLE_WRITES, 0.8),
          new Ratio(Load.SESSION_READS, Load.READS, 0.9),
          new Ratio(Load.SESSION_WRITES, Load.WRITES, 0.9),
          new Ratio(Load.POSTGRES_WRITES, Load.WRITES, 0.5));

  /** The load, and then any that it is compared with. */
  List<Load> loads();

  Verdict judge(Map<Load, List<Figures>> rounds);

  record Verdict(String what, RoundFigures found, String wanted, boolean met) {}

  /** A rate over that of a baseline in the same round. */
  record Ratio(Load load, Load baseline, double least) implements PerformanceTarget {
    @Override
    public List<Load> loads() {
      return List.of(load, baseline);
    }

    @Override
    public Verdict judge(Map<Load, List<Figures>> rounds) {
      List<Figures> ours = rounds.getOrDefault(load, List.of());
      List<Figures> theirs = rounds.getOrDefault(baseline, List.of());
      var ratio =
          RoundFigures.of(
              IntStream.range(0, ours.size())
                  .mapToDouble(round -> ours.get(round).rate() / theirs.get(round).rate()));
      return new Verdict(
          load + " / " + baseline, ratio, "at least " + least, ratio.median() >= least);
    }
  }

  record Latency(Load load, String name, ToDoubleFunction<Figures> millis, double under)
      implements PerformanceTarget {
    @Override
    public List<Load> loads() {
      return List.of(load);
    }

    @Override
    public Verdict judge(Map<Load, List<Figures>> rounds) {
      var found =
          RoundFigures.of(rounds.getOrDefault(load, List.of()).stream().mapToDouble(millis));
      return new Verdict(
          load + ", " + name + " in ms", found, "under " + under, found.median() < under);
    }
  }
}
