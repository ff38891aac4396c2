package dev.capstile.insight.console;

import static j2html.TagCreator.button;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.option;
import static j2html.TagCreator.select;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import dev.capstile.call.Field;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.service.web.WebRequest;
import j2html.tags.DomContent;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The newest calls that match a filter. */
record CallListPage(CallHistory history) {
  /** The fields that calls can be found by, with their labels. */
  static final Map<Field, String> FIELDS =
      new EnumMap<>(
          Map.of(
              Field.ACTOR_ID,
              "Actor",
              Field.WORKSPACE_ID,
              "Workspace",
              Field.RUN_ID,
              "Run",
              Field.TRACE_ID,
              "Trace"));

  Page show(WebRequest request) {
    Map<String, String> query = new LinkedHashMap<>();
    Stream.concat(
            Stream.of("agent", "tool", "outcome"), FIELDS.keySet().stream().map(Field::jsonName))
        .filter(name -> !request.parameter(name).isBlank())
        .forEach(name -> query.put(name, request.parameter(name).strip()));
    PageMarker before = Paging.before(request);
    CallHistory.Page page = history.newest(filter(query), before, Paging.SIZE);
    DomContent results =
        each(
            page.calls().isEmpty()
                ? Html.empty(
                    query.isEmpty()
                        ? "No call has been recorded yet."
                        : "No call matches. A filter must match the whole name.")
                : div(CallTable.of(page.calls(), null)).withClass("card"),
            Paging.links(MenuSection.CALLS, query, before, page.next()));
    return Page.of(
        "Calls",
        "Every call that reached the gate, newest first.",
        filterForm(query),
        before == null
            ? each(
                label(
                        input().withType("checkbox").withId("follow").isChecked(),
                        text("Show new calls as they come"))
                    .withClass("follow"),
                Html.live(results))
            : results);
  }

  private static AuditFilter filter(Map<String, String> query) {
    var fields = new EnumMap<Field, String>(Field.class);
    for (Field field : FIELDS.keySet()) {
      Optional.ofNullable(query.get(field.jsonName())).ifPresent(value -> fields.put(field, value));
    }
    return new AuditFilter(
        query.get("agent"), query.get("tool"), query.get("outcome"), fields, null, null);
  }

  private static DomContent filterForm(Map<String, String> query) {
    boolean byField = FIELDS.keySet().stream().map(Field::jsonName).anyMatch(query::containsKey);
    return form(
            field("Agent", "agent", query),
            field("Tool", "tool", query),
            label(
                text("Outcome"),
                select(
                        option("any").withValue(""),
                        each(
                            AuditedCall.OUTCOMES,
                            code ->
                                option(code).withCondSelected(code.equals(query.get("outcome")))))
                    .withName("outcome")),
            button("Filter"),
            details(
                    summary("More filters"),
                    div(
                        Html.all(
                            FIELDS.entrySet().stream()
                                .map(
                                    field ->
                                        field(
                                            field.getValue(), field.getKey().jsonName(), query)))))
                .withCondOpen(byField))
        .withAction(MenuSection.CALLS.path())
        .withClass("filter")
        .attr("role", "search");
  }

  private static DomContent field(String words, String name, Map<String, String> query) {
    return label(
        text(words),
        input()
            .withName(name)
            .withValue(query.getOrDefault(name, ""))
            .attr("autocapitalize", "none"));
  }
}
