package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.li;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static j2html.TagCreator.ul;

import dev.capstile.insight.report.Finding;
import dev.capstile.insight.report.Report;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Suspension;
import dev.capstile.internal.text.NameList;
import dev.capstile.service.web.WebRequest;
import j2html.tags.DomContent;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What needs a person, how calls have ended, and what the report finds. */
record OverviewPage(
    CallHistory history, OperatorActions operations, Supplier<Policy> withGrants, Clock clock) {
  /** Long enough for a monthly job to have used its rules. */
  private static final Duration REPORTED = Duration.ofDays(30);

  private static final int FINDINGS_OF_A_KIND = 5;

  private record Window(String name, Duration step, int steps) {}

  private static final Window DAY = new Window("Day", Duration.ofMinutes(30), 48);
  private static final List<Window> WINDOWS =
      List.of(
          new Window("Hour", Duration.ofMinutes(1), 60),
          DAY,
          new Window("Week", Duration.ofHours(3), 56),
          new Window("Month", Duration.ofDays(1), 30));

  Page show(WebRequest request) {
    Instant now = clock.instant();
    Window window =
        WINDOWS.stream()
            .filter(one -> one.name().equalsIgnoreCase(request.parameter("last")))
            .findFirst()
            .orElse(DAY);
    // Every link names this very period, so that it lists the calls which were counted.
    Instant since = now.minus(window.step().multipliedBy(window.steps()));
    Instant until = now.plusMillis(1);
    CallQuery period = CallQuery.ALL.between(since, until);
    List<CallHistory.Step> steps = history.outcomes(since, until, window.step());
    var calls = new Chart(steps, AuditedCall.OUTCOMES);
    String last = " in the last " + window.name().toLowerCase(Locale.ROOT);
    int waiting = operations.pendingApprovals(0).total();
    long unresolved = history.unknown(null, 0).total();
    return Page.of(
        "Overview",
        "What the agents did, and what needs you.",
        suspended(),
        div(
                tile(
                    Html.number(waiting),
                    "waiting for approval",
                    MenuSection.APPROVALS.path(),
                    waiting > 0 ? "o-pending" : ""),
                tile(
                    Html.number(unresolved),
                    "unknown, to resolve",
                    MenuSection.UNKNOWN.path(),
                    unresolved > 0 ? "o-unknown" : ""),
                tile(Html.number(calls.total()), "calls" + last, CallFilter.address(period), ""),
                tile(
                    Html.number(new Chart(steps, List.of("blocked")).total()),
                    "blocked" + last,
                    CallFilter.address(period.with(Facet.OUTCOME, "blocked")),
                    ""))
            .withClass("tiles"),
        Html.tabs(
            "Time shown",
            WINDOWS.stream()
                .map(
                    one ->
                        Html.tab(
                            one.name(),
                            MenuSection.OVERVIEW.with("last", one.name()),
                            one.equals(window)))),
        div(
                calls.card("All calls"),
                new Chart(steps, List.of("pending", "error", "blocked", "unknown"))
                    .card("Stopped, failed or in doubt"))
            .withClass("beside"),
        findings(now));
  }

  private DomContent suspended() {
    List<String> agents =
        operations.suspensions().stream().map(Suspension::agentId).distinct().toList();
    return agents.isEmpty()
        ? each()
        : Html.banner(
            "unknown",
            p(
                text("Suspended:"),
                each(agents, id -> each(text(" "), Html.linked(id, MenuSection.AGENTS.item(id))))));
  }

  private static DomContent tile(String figure, String words, String address, String tone) {
    return a(strong(figure), text(" " + words)).withHref(address).withClasses("card", tone);
  }

  private DomContent findings(Instant now) {
    Instant since = now.minus(REPORTED);
    var selection = new Report.Selection(null, since, null);
    Map<Finding.Kind, List<Finding>> byKind =
        Report.of(history, withGrants.get(), selection, now, ProgressListener.NONE)
            .findings()
            .stream()
            // Those have a page of their own.
            .filter(finding -> finding.kind() != Finding.Kind.UNKNOWN_CALL)
            .collect(Collectors.groupingBy(Finding::kind, TreeMap::new, Collectors.toList()));
    return Html.card(
        "Findings of the last " + REPORTED.toDays() + " days",
        byKind.isEmpty()
            ? Html.empty("Nothing stands out.")
            : Html.all(byKind.values().stream().map(findings -> ofOneKind(findings, since))));
  }

  private static DomContent ofOneKind(List<Finding> findings, Instant since) {
    int more = findings.size() - FINDINGS_OF_A_KIND;
    return section(
            h3(findings.getFirst().kind().heading()),
            ul(
                Html.all(
                    findings.stream()
                        .limit(FINDINGS_OF_A_KIND)
                        .map(finding -> finding(finding, since))),
                more > 0
                    ? li(text(more + " more are in "), code("capstile report")).withClass("quiet")
                    : each()))
        .withClass("findings");
  }

  private static DomContent finding(Finding finding, Instant since) {
    String address =
        finding.search().isEmpty()
            ? MenuSection.AGENTS.item(finding.agents().getFirst())
            : CallFilter.address(new CallQuery(finding.search(), since, null));
    String agents = NameList.of(finding.agents());
    String where =
        Stream.of(agents.equals(finding.subject()) ? null : agents, finding.origin())
            .filter(Objects::nonNull)
            .collect(Collectors.joining(" · "));
    return li(
        p(a(strong(Html.exact(finding.subject()))).withHref(address), Html.quiet(" " + where)),
        p(Html.plain(finding.detail())),
        p(Html.plain(finding.advice())).withClass("advice"));
  }
}
