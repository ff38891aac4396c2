package dev.capstile.insight.console;

import static j2html.TagCreator.button;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.label;
import static j2html.TagCreator.option;
import static j2html.TagCreator.select;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import j2html.tags.DomContent;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The form and the links with which an operator changes a filter of calls. */
record CallFilterView(CallFilter filter) {
  /** The facets that are always on the form. */
  private static final List<Facet> FIRST =
      List.of(Facet.AGENT, Facet.ACTOR, Facet.TOOL, Facet.RESOURCE);

  private static final List<Facet> MORE =
      List.of(
          Facet.REASON,
          Facet.DOOR,
          Facet.WORKSPACE,
          Facet.CAPABILITY,
          Facet.RUN,
          Facet.SESSION,
          Facet.TRACE);

  /** The values that a call has, of the facets on the form. */
  static Stream<String> values(Facet facet, AuditedCall call) {
    return switch (facet) {
      case AGENT -> Stream.of(call.agentId());
      case TOOL -> Stream.of(call.tool());
      case REASON -> Stream.ofNullable(call.reason());
      case DOOR -> Stream.of(call.call().door());
      case CAPABILITY -> RecordedNeed.of(call).stream().map(one -> one.need().name());
      case RESOURCE -> RecordedNeed.of(call).stream().map(one -> one.need().resource());
      default ->
          Stream.ofNullable(facet.field())
              .flatMap(field -> Stream.ofNullable(call.call().fields().get(field)));
    };
  }

  /** The form, which suggests the values of these calls until the script has fetched more. */
  DomContent form(String action, List<AuditedCall> shown) {
    // Links from other pages also search by facets that nobody would type.
    List<Facet> more =
        Stream.concat(
                MORE.stream(),
                filter.query().values().keySet().stream()
                    .filter(facet -> facet != Facet.OUTCOME && !FIRST.contains(facet)))
            .distinct()
            .toList();
    String outcome = filter.query().values().getOrDefault(Facet.OUTCOME, "");
    return Html.filter(
        action,
        each(FIRST, facet -> field(facet, shown)),
        label(
            text("Outcome"),
            select(
                    option("any").withValue(""),
                    each(
                        AuditedCall.OUTCOMES,
                        code -> option(code).withCondSelected(code.equalsIgnoreCase(outcome))))
                .withName(CallFilter.name(Facet.OUTCOME))),
        Html.field(
            "From",
            CallFilter.SINCE,
            filter.parameters().getOrDefault(CallFilter.SINCE, ""),
            Stream.concat(Stream.of("1h", "24h", "7d", "30d"), days(shown))),
        Html.field(
            "Before",
            CallFilter.UNTIL,
            filter.parameters().getOrDefault(CallFilter.UNTIL, ""),
            days(shown)),
        button("Filter").withClass("primary"),
        details(summary("More filters"), div(each(more, facet -> field(facet, shown))))
            .withCondOpen(more.stream().anyMatch(filter.query().values()::containsKey)));
  }

  /** Links to the same calls in other periods. */
  DomContent periods(String path) {
    return Html.tabs(
        "Period",
        Stream.of(
            tab(path, "Hour", "1h"),
            tab(path, "Day", "24h"),
            tab(path, "Week", "7d"),
            tab(path, "Month", "30d"),
            tab(path, "All", null)));
  }

  /** Its period, as the end of a sentence. */
  DomContent period() {
    CallQuery query = filter.query();
    return each(
        query.since() == null ? each() : each(text(" from "), Html.when(query.since())),
        query.until() == null ? each() : each(text(" before "), Html.when(query.until())));
  }

  private DomContent field(Facet facet, List<AuditedCall> shown) {
    String words =
        facet.name().charAt(0)
            + facet.name().substring(1).toLowerCase(Locale.ROOT).replace('_', ' ');
    return Html.field(
        words,
        CallFilter.name(facet),
        filter.query().values().getOrDefault(facet, ""),
        shown.stream().flatMap(call -> values(facet, call)));
  }

  private static Stream<String> days(List<AuditedCall> calls) {
    return calls.stream().map(call -> call.time().atZone(ZoneOffset.UTC).toLocalDate().toString());
  }

  private DomContent tab(String path, String label, @Nullable String since) {
    Map<String, String> other = new LinkedHashMap<>(filter.parameters());
    other.remove(CallFilter.UNTIL);
    other.compute(CallFilter.SINCE, (name, was) -> since);
    return Html.tab(label, MenuSection.address(path, other), other.equals(filter.parameters()));
  }
}
