package dev.capstile.insight.console;

import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.RequestShortener;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.text.FieldText;
import dev.capstile.service.web.WebRequest;
import j2html.tags.DomContent;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The requests that wait, to search and to tell apart. */
final class ApprovalListPage {

  /** What the list shows of a request, which may hold a megabyte. */
  private record Row(
      String id,
      String agent,
      String actor,
      String tool,
      SearchedRequest searched,
      DomContent html) {}

  private final OperatorActions operations;

  /** A request never changes while it waits, so each is read once. */
  private final Map<String, Row> rows = new ConcurrentHashMap<>();

  ApprovalListPage(OperatorActions operations) {
    this.operations = operations;
  }

  Page show(WebRequest request) {
    Map<String, String> query = Paging.given(request, "q", "agent", "actorId", "tool");
    List<Row> waiting = waiting();
    Map<String, Function<Row, String>> fields =
        Map.of("agent", Row::agent, "actorId", Row::actor, "tool", Row::tool);
    List<Row> matching =
        waiting.stream()
            .filter(row -> row.searched().matches(query.getOrDefault("q", "")))
            .filter(
                row ->
                    fields.entrySet().stream()
                        .allMatch(
                            field ->
                                !query.containsKey(field.getKey())
                                    || field
                                        .getValue()
                                        .apply(row)
                                        .equalsIgnoreCase(query.get(field.getKey()))))
            .toList();
    return Page.of(
        "Approvals",
        "Calls that wait for a person, oldest first.",
        Html.filter(
            MenuSection.APPROVALS.path(),
            Html.field("Search", "q", query.getOrDefault("q", ""), Stream.empty()),
            Html.field(
                "Agent",
                "agent",
                query.getOrDefault("agent", ""),
                waiting.stream().map(Row::agent)),
            Html.field(
                "Actor",
                "actorId",
                query.getOrDefault("actorId", ""),
                waiting.stream().map(Row::actor)),
            Html.field(
                "Tool", "tool", query.getOrDefault("tool", ""), waiting.stream().map(Row::tool)),
            button("Filter").withClass("primary")),
        Html.live(
            Html.total(
                matching.size(),
                "request",
                text(query.isEmpty() ? "" : " of " + Html.number(waiting.size()))),
            matching.isEmpty()
                ? Html.empty(waiting.isEmpty() ? "Nothing is waiting." : "No request matches.")
                : Paging.of(
                    matching,
                    request,
                    MenuSection.APPROVALS,
                    query,
                    shown ->
                        div(Html.grid(
                                    List.of("Requested", "Tool", "Agent", "Asks for", "Arguments"),
                                    shown.stream().map(Row::html))
                                .withClasses("rows", "requests"))
                            .withClass("card"))));
  }

  private List<Row> waiting() {
    List<String> ids = operations.pendingApprovals(Integer.MAX_VALUE).ids();
    rows.keySet().retainAll(Set.copyOf(ids));
    for (String id : ids) {
      if (!rows.containsKey(id)) {
        operations
            .approval(id)
            .filter(approval -> approval.answer() == null)
            .ifPresent(approval -> rows.put(id, row(approval)));
      }
    }
    return ids.stream().flatMap(id -> Stream.ofNullable(rows.get(id))).toList();
  }

  private static Row row(Approval approval) {
    ApprovalDetails requested = ApprovalDetails.of(approval);
    List<String> asked = RequestShortener.of(requested).asked();
    List<String> ids =
        Stream.concat(
                Stream.of(approval.id()),
                requested.fields().values().stream().flatMap(Stream::ofNullable))
            .map(String::valueOf)
            .toList();
    Stream<?> content =
        Stream.of(List.of(approval.agentId(), requested.tool()), asked, requested.args().entrySet())
            .flatMap(Collection::stream);
    DomContent html =
        tr(
                td(
                    Html.when(approval.requestedAt()),
                    Html.remark(text("until "), Html.when(approval.expiresAt()))),
                td(
                    Html.linked(requested.tool(), MenuSection.APPROVALS.item(approval.id())),
                    Html.remark(Html.exact(approval.id()))),
                td(CallTable.caller(approval.agentId(), FieldText.clip(requested.actorId()))),
                td(
                    Html.all(asked.stream().limit(1).map(Html::exact)),
                    requested.asked().size() > 1
                        ? Html.quiet(" and " + (requested.asked().size() - 1) + " more")
                        : each(),
                    requested.why() == null
                        ? each()
                        : Html.remark(text("its session has read untrusted text")),
                    each(
                        requested.approvers(),
                        groups ->
                            Html.remark(
                                Html.plain("for " + String.join(" or ", groups) + " to answer")))),
                td(ArgumentsView.brief(requested.args())))
            .withId(approval.id());
    return new Row(
        approval.id(),
        approval.agentId(),
        FieldText.clip(requested.actorId()),
        requested.tool(),
        SearchedRequest.of(ids, content),
        html);
  }
}
