package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.input;
import static j2html.TagCreator.span;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;
import static java.util.Objects.requireNonNull;

import dev.capstile.insight.report.AgentUse;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Suspension;
import dev.capstile.service.web.WebRequest;
import j2html.tags.DomContent;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All agents in one table, to find those that hold more than they need. */
record AgentsPage(OperatorActions operations, Supplier<Policy> withGrants, Clock clock) {
  private static final String SORT = "sort";

  /** The columns. Each sorts in the order in which a person would look at it. */
  private enum Column {
    AGENT("Agent", Comparator.comparing(row -> row.use().id(), String.CASE_INSENSITIVE_ORDER)),
    FLAGS(
        "Flags",
        Comparator.comparing((Row row) -> !row.flags().contains(AgentPage.FULL_ACCESS))
            .thenComparingLong(row -> -row.flags().size())
            .thenComparingLong(row -> -row.unused())
            .thenComparingLong(row -> -row.use().calls())),
    ALLOWS("Allows", Comparator.comparingLong(row -> -row.allows())),
    UNUSED("Unused", Comparator.comparingLong(row -> -row.unused())),
    CALLS("Calls", Comparator.comparingLong(row -> -row.use().calls())),
    BLOCKED("Blocked", Comparator.comparingLong(row -> -row.blocked())),
    LAST(
        "Last call",
        Comparator.comparing(
            row -> row.use().last(), Comparator.nullsLast(Comparator.reverseOrder())));

    private final String label;

    @SuppressWarnings("ImmutableEnumChecker") // These comparators have no state.
    private final Comparator<Row> order;

    Column(String label, Comparator<Row> order) {
      this.label = label;
      this.order = order;
    }
  }

  /** Of its allow rules and grants, only those that hold today are counted. */
  private record Row(
      AgentUse use,
      List<String> roles,
      List<String> flags,
      long allows,
      long unused,
      String searched) {
    long blocked() {
      return use.outcomes().getOrDefault("blocked", 0L);
    }
  }

  Page show(WebRequest request) {
    Map<String, String> query = Paging.given(request, "q", SORT);
    Column sorted =
        Stream.of(Column.values())
            .filter(column -> column.name().equalsIgnoreCase(query.get(SORT)))
            .findFirst()
            .orElse(Column.FLAGS);
    List<Row> all = rows();
    List<Row> matching =
        all.stream()
            .filter(row -> Html.found(query.getOrDefault("q", ""), row.searched()))
            .sorted(sorted.order.thenComparing(Column.AGENT.order))
            .toList();
    return Page.of(
        "Agents",
        "What each agent holds today, beside what its recorded calls needed.",
        Html.filter(
            MenuSection.AGENTS.path(),
            Html.field(
                "Search names, roles, flags and allow rules",
                "q",
                query.getOrDefault("q", ""),
                all.stream()
                    .flatMap(
                        row -> Stream.concat(row.flags().stream(), Stream.of(row.use().id())))),
            input().withType("hidden").withName(SORT).withValue(query.getOrDefault(SORT, "")),
            button("Search").withClass("primary")),
        Html.total(matching.size(), "agent"),
        matching.isEmpty()
            ? Html.empty("No agent matches.")
            : Paging.of(
                matching,
                request,
                MenuSection.AGENTS,
                query,
                shown ->
                    div(table(
                                thead(
                                    tr(
                                        each(
                                            List.of(Column.values()),
                                            column -> heading(column, sorted, query)))),
                                tbody(each(shown, AgentsPage::row)))
                            .withClass("agents"))
                        .withClass("card")));
  }

  private List<Row> rows() {
    Policy policy = withGrants.get();
    Instant now = clock.instant();
    List<Suspension> suspensions = operations.suspensions();
    List<Row> rows = new ArrayList<>();
    for (AgentUse use :
        AgentUse.of(
            policy, operations.audit().history().usage(null, null, ProgressListener.NONE))) {
      List<AgentUse.RuleWithCount> allows =
          use.held().stream()
              .filter(held -> held.rule().spec().verdict() == Verdict.ALLOW && held.holdsAt(now))
              .toList();
      List<String> roles = requireNonNull(policy.agent(use.id())).roles();
      List<String> flags = AgentPage.flags(use, policy, suspensions, now);
      String searched =
          Stream.of(
                  Stream.of(use.id()),
                  roles.stream(),
                  flags.stream(),
                  allows.stream().map(held -> held.rule().spec().cap()))
              .flatMap(words -> words)
              .collect(Collectors.joining(" "));
      rows.add(
          new Row(
              use,
              roles,
              flags,
              allows.size(),
              allows.stream().filter(held -> held.calls() == 0).count(),
              searched));
    }
    return rows;
  }

  private static DomContent heading(Column column, Column sorted, Map<String, String> query) {
    Map<String, String> other = new LinkedHashMap<>(query);
    other.put(SORT, column.name().toLowerCase(Locale.ROOT));
    return th(a(column.label).withHref(MenuSection.AGENTS.with(other)))
        .attr("scope", "col")
        .condAttr(
            column == sorted, "aria-sort", column == Column.AGENT ? "ascending" : "descending");
  }

  private static DomContent row(Row row) {
    AgentUse use = row.use();
    CallQuery calls = CallQuery.ALL.with(Facet.AGENT, use.id());
    return tr(
        td(
            Html.linked(use.id(), MenuSection.AGENTS.item(use.id())),
            row.roles().isEmpty()
                ? each()
                : Html.remark(Html.plain(String.join(", ", row.roles())))),
        td(each(row.flags(), AgentPage::flag)),
        cell(Column.ALLOWS, text(Html.number(row.allows()))),
        cell(Column.UNUSED, text(Html.number(row.unused()))),
        cell(Column.CALLS, Html.count(use.calls(), calls)),
        cell(Column.BLOCKED, Html.count(row.blocked(), calls.with(Facet.OUTCOME, "blocked"))),
        cell(Column.LAST, use.last() == null ? Html.quiet("never") : Html.when(use.last())));
  }

  /** A phone has no room for columns, and shows the label beside each figure. */
  private static DomContent cell(Column column, DomContent content) {
    return td(span(column.label + " ").withClass("narrow quiet"), content);
  }
}
