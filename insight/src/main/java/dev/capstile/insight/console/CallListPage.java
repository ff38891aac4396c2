package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.text;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import j2html.tags.DomContent;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The calls that match a filter, or the resources that they touched. */
record CallListPage(CallHistory history, Clock clock) {
  static final String RESOURCES = "/resources";

  /** Reading this many calls takes some 50 ms. */
  private static final int CALLS_TALLIED = 1000;

  private static final int RESOURCES_SHOWN = 2000;

  Page calls(WebRequest request) {
    CallFilter filter = CallFilter.in(request, clock.instant());
    CallHistory.Found found = search(filter, request, Paging.SIZE);
    DomContent results =
        each(
            total(filter, found, CallExport.CALLS),
            found.calls().isEmpty()
                ? Html.empty(
                    filter.parameters().isEmpty()
                        ? "No call has been recorded yet."
                        : "No call matches. A resource may be given in part; other filters take a whole name.")
                : div(CallTable.of(found.calls(), null)).withClass("card"),
            Paging.links(MenuSection.CALLS.path(), filter.parameters(), found));
    return page(
        filter,
        MenuSection.CALLS.path(),
        found,
        found.skipped() == 0 ? Html.live(results) : results);
  }

  Page resources(WebRequest request) {
    CallFilter filter = CallFilter.in(request, clock.instant());
    CallHistory.Found found = search(filter, request, CALLS_TALLIED);
    var tally = new ResourceTally(filter.query());
    found.calls().forEach(tally::add);
    int more = tally.all().size() - RESOURCES_SHOWN;
    return page(
        filter,
        RESOURCES,
        found,
        each(
            total(filter, found, CallExport.RESOURCES),
            found.total() > found.calls().size()
                ? p(
                    "These are the resources of "
                        + Html.counted(found.calls().size(), "call")
                        + " only. The other pages and the export have the rest.")
                : each(),
            tally.all().isEmpty()
                ? Html.empty("These calls name no resource.")
                : div(Html.grid(
                            List.of("Resource", "Capability", "Ran", "Did not run"),
                            tally.all().entrySet().stream()
                                .limit(RESOURCES_SHOWN)
                                .map(one -> row(filter.query(), one.getKey(), one.getValue())))
                        .withClass("resources"))
                    .withClass("card"),
            more > 0 ? p(Html.number(more) + " more are in the export.") : each(),
            Paging.links(RESOURCES, filter.parameters(), found)));
  }

  /** Values for one field of the filter that hold what has been typed, the commonest first. */
  WebResponse suggestions(WebRequest request) {
    String typed = request.parameter("text").strip();
    List<String> values =
        Stream.of(Facet.values())
            .filter(facet -> CallFilter.name(facet).equals(request.parameter("field")))
            .flatMap(facet -> suggestions(facet, typed))
            .filter(value -> Html.found(typed, value))
            .map(ReadableText::line)
            .distinct()
            .limit(Paging.SIZE)
            .toList();
    return WebResponse.ok("application/json", Json.write(values));
  }

  private Stream<String> suggestions(Facet facet, String typed) {
    if (facet.match() == Facet.Match.NAME) {
      return history.count(CallQuery.ALL, facet).entrySet().stream()
          .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
          .map(Map.Entry::getKey);
    }
    CallQuery query =
        facet == Facet.RESOURCE && !typed.isEmpty()
            ? CallQuery.ALL.with(facet, typed)
            : CallQuery.ALL;
    return history.search(query, CallHistory.Order.NEWEST, null, 4 * Paging.SIZE).calls().stream()
        .flatMap(call -> CallFilterView.values(facet, call));
  }

  private CallHistory.Found search(CallFilter filter, WebRequest request, int limit) {
    return filter.mistake() == null
        ? history.search(filter.query(), CallHistory.Order.NEWEST, Paging.before(request), limit)
        : new CallHistory.Found(List.of(), null, 0, 0);
  }

  private static Page page(
      CallFilter filter, String path, CallHistory.Found found, DomContent results) {
    var view = new CallFilterView(filter);
    return Page.of(
        "Calls",
        "Every call that reached the gate, newest first.",
        view.form(path, found.calls()),
        div(
                Html.tabs(
                    "View",
                    Stream.of(
                        Html.tab(
                            "List",
                            MenuSection.CALLS.with(filter.parameters()),
                            !path.equals(RESOURCES)),
                        Html.tab(
                            "Resources",
                            MenuSection.address(RESOURCES, filter.parameters()),
                            path.equals(RESOURCES)))),
                view.periods(path))
            .withClass("apart"),
        filter.mistake() == null ? results : Html.notice(false, p(filter.mistake())));
  }

  private static DomContent total(CallFilter filter, CallHistory.Found found, String export) {
    return Html.total(
        found.total(),
        "call",
        new CallFilterView(filter).period(),
        found.total() == 0 ? each() : text(" · "),
        found.total() > CallExport.MAX_CALLS
            ? Html.quiet("an export takes up to " + Html.number(CallExport.MAX_CALLS))
            : found.total() == 0
                ? each()
                : a("Export as CSV")
                    .withHref(MenuSection.address(export, filter.parameters()))
                    .attr("data-export", ""));
  }

  private static DomContent row(
      CallQuery query, ResourceTally.Touched touched, ResourceTally.Tally tally) {
    return Html.row(
        touched.note().isEmpty()
            ? a(Html.exact(touched.resource()))
                .withHref(
                    CallFilter.address(
                        query
                            .with(Facet.RESOURCE, touched.resource())
                            .with(Facet.CAPABILITY, touched.capability())))
            : each(Html.exact(touched.resource()), Html.remark(text(touched.note()))),
        Html.plain(touched.capability()),
        text(Html.number(tally.ran())),
        text(Html.number(tally.stopped())));
  }
}
