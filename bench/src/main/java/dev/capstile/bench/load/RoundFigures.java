package dev.capstile.bench.load;

import java.util.stream.DoubleStream;

/** One figure over several rounds. */
record RoundFigures(double least, double median, double most) {
  static RoundFigures of(DoubleStream figures) {
    double[] sorted = figures.sorted().toArray();
    int last = sorted.length - 1;
    return new RoundFigures(
        sorted[0], (sorted[last / 2] + sorted[(last + 1) / 2]) / 2, sorted[last]);
  }

  /** The median and the range, each number in this format. */
  String format(String number) {
    return "# (# to #)".replace("#", number).formatted(median, least, most);
  }
}
