package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.li;
import static j2html.TagCreator.small;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.tag;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.title;
import static j2html.TagCreator.tr;
import static j2html.TagCreator.ul;

import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import j2html.tags.DomContent;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Outcomes over time as stacked bars, with the same figures as a table. */
final class Chart {
  private static final DateTimeFormatter STEP =
      DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.ENGLISH).withZone(ZoneOffset.UTC);

  /** In the drawing's units, in which a call is one high. */
  private static final int BAR = 4;

  private final List<CallHistory.Step> steps;
  private final Map<String, Long> totals = new LinkedHashMap<>();

  /** A chart of only these outcomes, from the bottom of a bar to its top. */
  Chart(List<CallHistory.Step> steps, List<String> outcomes) {
    this.steps = steps;
    outcomes.forEach(
        outcome ->
            totals.put(outcome, steps.stream().mapToLong(step -> count(step, outcome)).sum()));
    totals.values().removeIf(total -> total == 0);
  }

  /** Each outcome with its count, as a link. */
  static DomContent legend(Map<String, Long> counts, UnaryOperator<String> address) {
    return ul(Html.all(
            AuditedCall.OUTCOMES.stream()
                .filter(counts::containsKey)
                .map(
                    outcome ->
                        li(a(
                                    text(outcome + " "),
                                    strong(Html.number(counts.getOrDefault(outcome, 0L))))
                                .withHref(address.apply(outcome)))
                            .withClass("o-" + outcome))))
        .withClass("legend");
  }

  long total() {
    return totals.values().stream().mapToLong(Long::longValue).sum();
  }

  DomContent card(String heading) {
    if (totals.isEmpty()) {
      return Html.card(heading, Html.empty("None in this time."));
    }
    long peak = steps.stream().mapToLong(this::height).max().orElseThrow();
    DomContent drawing =
        tag("svg")
            .attr("viewBox", "0 0 " + steps.size() * (BAR + 1) + " " + peak)
            .attr("preserveAspectRatio", "none")
            .attr("role", "group")
            .attr(
                "aria-label",
                heading
                    + ": "
                    + Html.counted(total(), "call")
                    + ", at most "
                    + Html.number(peak)
                    + " in one step. A table follows.")
            .with(Html.all(IntStream.range(0, steps.size()).mapToObj(index -> bar(index, peak))));
    return Html.card(
        heading,
        legend(
            totals, outcome -> address(steps.getFirst().start(), steps.getLast().end(), outcome)),
        div(
                small(Html.number(peak)),
                drawing,
                div(
                    each(
                        List.of(steps.getFirst(), steps.get(steps.size() / 2), steps.getLast()),
                        step -> small(STEP.format(step.start())))))
            .withClass("chart"),
        details(summary("As a table"), div(figures()).withClass("figures").attr("tabindex", 0)));
  }

  private DomContent bar(int index, long peak) {
    CallHistory.Step step = steps.get(index);
    var bar = tag("g");
    long top = peak;
    for (String outcome : totals.keySet()) {
      long count = count(step, outcome);
      top -= count;
      if (count > 0) {
        // A keyboard finds the same links in the table, without a stop at each bar.
        bar.with(
            tag("a")
                .attr("href", address(step.start(), step.end(), outcome))
                .attr("tabindex", -1)
                .with(
                    tag("rect")
                        .withClass("o-" + outcome)
                        .attr("x", index * (BAR + 1))
                        .attr("y", top)
                        .attr("width", BAR)
                        .attr("height", count)
                        .with(
                            title(
                                STEP.format(step.start())
                                    + ": "
                                    + Html.number(count)
                                    + " "
                                    + outcome))));
      }
    }
    return bar;
  }

  private DomContent figures() {
    return Html.grid(
        Stream.concat(Stream.of("From"), totals.keySet().stream()).toList(),
        steps.stream()
            .filter(step -> height(step) > 0)
            .map(
                step ->
                    tr(
                        th(STEP.format(step.start())).attr("scope", "row"),
                        each(
                            totals.keySet(),
                            outcome ->
                                td(
                                    Html.count(
                                        count(step, outcome),
                                        calls(step.start(), step.end(), outcome)))))));
  }

  private static String address(Instant since, Instant until, String outcome) {
    return CallFilter.address(calls(since, until, outcome));
  }

  private static CallQuery calls(Instant since, Instant until, String outcome) {
    return CallQuery.ALL.between(since, until).with(Facet.OUTCOME, outcome);
  }

  private long height(CallHistory.Step step) {
    return totals.keySet().stream().mapToLong(outcome -> count(step, outcome)).sum();
  }

  private static long count(CallHistory.Step step, String outcome) {
    return step.outcomes().getOrDefault(outcome, 0L);
  }
}
