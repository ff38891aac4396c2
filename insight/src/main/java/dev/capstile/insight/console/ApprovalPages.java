package dev.capstile.insight.console;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;

import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.approvals.RequestShortener;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The inbox. A request is answered only on its own page, which shows all of it and stays still. */
record ApprovalPages(OperatorActions operations) {
  Page list() {
    ApprovalInbox.Listing pending = operations.pendingApprovals(Paging.SIZE);
    return Page.of(
        "Approvals",
        "Calls that wait for a person, oldest first.",
        Html.live(
            pending.total() == 0
                ? Html.empty("Nothing is waiting.")
                : div(Html.grid(
                            List.of("Requested", "Tool", "Agent", "Expires", "Asks for"),
                            pending.requests().map(ApprovalPages::row))
                        .withClass("rows"))
                    .withClass("card"),
            pending.total() > Paging.SIZE
                ? p((pending.total() - Paging.SIZE) + " more wait behind these.")
                : each()));
  }

  Page show(WebRequest request) {
    return operations
        .approval(request.parameter("id"))
        .filter(approval -> approval.answer() == null)
        .map(ApprovalPages::page)
        .orElseGet(
            () ->
                Page.missing(
                    "Not waiting", "This request was answered, has expired, or was never made."));
  }

  WebResponse answer(WebRequest request, Operator operator) {
    return OperatorChoice.in(request)
        .map(choice -> answer(request.parameter("id"), choice, operator))
        .orElse(Notice.NO_ANSWER)
        .at(MenuSection.APPROVALS);
  }

  private Notice answer(String id, OperatorChoice choice, Operator operator) {
    return switch (operations.answer(operator, id, choice.yes(), choice.why())) {
      case RECORDED -> choice.yes() ? Notice.APPROVED : Notice.REJECTED;
      case ALREADY_ANSWERED, GONE -> Notice.NOT_WAITING;
    };
  }

  private static DomContent row(Approval approval) {
    ApprovalDetails requested = ApprovalDetails.of(approval);
    return Html.row(
        Html.when(approval.requestedAt()),
        Html.linked(requested.tool(), MenuSection.APPROVALS.item(approval.id())),
        Html.plain(approval.agentId()),
        each(span("until ").withClass("narrow quiet"), Html.when(approval.expiresAt())),
        Html.all(RequestShortener.of(requested).asked().stream().limit(1).map(Html::exact)));
  }

  private static Page page(Approval approval) {
    ApprovalDetails requested = ApprovalDetails.of(approval);
    Set<String> asked = Set.copyOf(requested.asked());
    return Page.of(
        "Approve " + requested.tool() + "?",
        "An approval lets exactly this call run, once. The boxes hold the words of the agent and the tool.",
        div(
                div(
                    requested.why() == null
                        ? each()
                        : Html.card("Why it asks", p(Html.exact(requested.why()))),
                    Html.card("Arguments", ArgumentsView.of(requested.args())),
                    Html.card(
                        "Resources",
                        dl(
                            each(
                                requested.needs(),
                                need ->
                                    Html.fact(
                                        asked.contains(need) ? "Asks for" : "Holds",
                                        Html.exact(need))))),
                    preview(requested)),
                Html.card("Request", facts(approval, requested)))
            .withClass("split"),
        Html.card(
            "Your answer",
            OperatorChoice.ask(
                MenuSection.APPROVALS.item(approval.id()),
                "Reason (optional; if you reject, the agent is told it)",
                "Approve",
                "Reject")));
  }

  private static DomContent facts(Approval approval, ApprovalDetails requested) {
    return dl(
        Html.fact(
            "Agent",
            Html.linked(approval.agentId(), MenuSection.AGENTS.with("agent", approval.agentId()))),
        Html.fact(
            "Task", requested.task() == null ? Html.quiet("none") : Html.exact(requested.task())),
        Html.fact("Requested", Html.when(approval.requestedAt())),
        Html.fact("Expires", Html.when(approval.expiresAt())),
        Html.fact("Id", Html.exact(approval.id())),
        Html.all(
            requested.fields().entrySet().stream()
                .map(
                    field ->
                        Html.fact(field.getKey(), Html.exact(String.valueOf(field.getValue()))))));
  }

  private static DomContent preview(ApprovalDetails requested) {
    if (requested.preview() == null) {
      return each();
    }
    return Html.card(
        requested.previewFailed() ? "Preview, in which the tool failed" : "Preview",
        ArgumentsView.block(
            requested
                .previewLines()
                .map(line -> line.endsWith("\n") ? line.substring(0, line.length() - 1) : line)),
        requested.mcpResults()
            ? details(
                summary("As JSON"), ArgumentsView.block(Stream.of(Json.write(requested.preview()))))
            : each());
  }
}
