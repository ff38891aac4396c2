package dev.capstile.bench.load;

import dev.capstile.bench.load.Wrk.Figures;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Prints the rounds as two Markdown tables: the figures, and the targets that they bear on. */
final class LoadReport {
  private static final String FIGURES = "| %-20s | %-26s | %6s | %6s | %-18s |%n";
  private static final String TARGETS = "| %-36s | %-24s | %-12s | %-7s |%n";

  private LoadReport() {}

  static void print(Map<Load, List<Figures>> rounds) {
    head(FIGURES, "Load", "Calls/s", "p50 ms", "p99 ms", "CPU us/call");
    rounds.forEach(
        (load, figures) ->
            row(
                FIGURES,
                List.of(
                    load,
                    spread(figures, Figures::rate).format("%,.0f"),
                    "%.2f".formatted(spread(figures, Figures::p50Millis).median()),
                    "%.2f".formatted(spread(figures, Figures::p99Millis).median()),
                    spread(figures, Figures::cpuMicros).format("%.0f"))));
    head(TARGETS, "Target", "Median (least to most)", "Wanted", "Verdict");
    PerformanceTarget.ALL.stream()
        .filter(target -> rounds.keySet().containsAll(target.loads()))
        .map(target -> target.judge(rounds))
        .forEach(
            verdict ->
                row(
                    TARGETS,
                    List.of(
                        verdict.what(),
                        verdict.found().format("%.3f"),
                        verdict.wanted(),
                        verdict.met() ? "met" : "missed")));
  }

  private static RoundFigures spread(List<Figures> figures, ToDoubleFunction<Figures> figure) {
    return RoundFigures.of(figures.stream().mapToDouble(figure));
  }

  private static void head(String layout, Object... names) {
    System.out.println();
    row(layout, List.of(names));
    System.out.println("|---".repeat(names.length) + "|");
  }

  private static void row(String layout, List<?> cells) {
    System.out.printf(layout, cells.toArray());
  }
}
