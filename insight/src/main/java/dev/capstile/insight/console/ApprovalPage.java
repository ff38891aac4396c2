package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import dev.capstile.call.Field;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ReplacedFile;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import j2html.tags.DomContent;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One request. It is answered only here, where all of it is shown. */
record ApprovalPage(OperatorActions operations) {
  /** The script sends it when it only wants to know what has changed. */
  private static final String REFRESH_HEADER = "Capstile-Refresh";

  Page show(WebRequest request, Operator operator) {
    String id = request.parameter("id");
    RequestState state = RequestState.of(operations, id);
    if (!state.isKnown()) {
      return Page.missing(
          "No such request", "The ledger has no request for approval with this id.");
    }
    Approval approval = state.stored();
    DomContent notice = notice(request, operator, state);
    if (approval == null || approval.details() == null) {
      return Page.of(
          "Request for " + state.history().ofRequest("tool").orElse("approval"),
          "This request is over, and its arguments have been erased.",
          notice,
          Html.current("state", state.banner(links(id))));
    }
    ApprovalDetails requested = ApprovalDetails.of(approval);
    return Page.of(
        state.isWaiting() ? "Approve " + requested.tool() + "?" : "Request for " + requested.tool(),
        "An approval lets exactly this call run, once. The boxes hold the words of the agent and the tool.",
        notice,
        Html.current(
            "state",
            state.isWaiting()
                ? new EarlierWrites(operations.audit().history())
                    .note(approval, requested, state.history().ofRequest("argsHash"))
                : state.banner(links(id))),
        request.header(REFRESH_HEADER).isPresent() ? each() : body(approval, requested),
        state.isWaiting() ? Html.current("answer", question(approval, operator)) : each());
  }

  /** The request's page then says what the ledger holds, whichever of two answers came first. */
  WebResponse answer(WebRequest request, Operator operator, OperatorChoice choice) {
    String id = request.parameter("id");
    operations.answer(operator, id, choice.yes(), choice.why());
    return PageLayout.redirect(MenuSection.address(MenuSection.APPROVALS.item(id), choice.sent()));
  }

  private static DomContent notice(WebRequest request, Operator operator, RequestState state) {
    return OperatorChoice.in(request)
        .filter(choice -> !state.isWaiting())
        .map(
            choice ->
                state
                        .history()
                        .answer()
                        .filter(
                            answer ->
                                answer.by().equals(operator.name())
                                    && answer.approved() == choice.yes())
                        .isPresent()
                    ? Html.notice(
                        true,
                        p(
                            choice.yes()
                                ? "Approved. Your answer is recorded."
                                : "Rejected. Your answer is recorded."))
                    : Html.notice(
                        false,
                        p(
                            "Your answer was not recorded, because the request was no longer waiting.")))
        .orElse(each());
  }

  private static DomContent links(String id) {
    return p(
        a("Requests that wait").withHref(MenuSection.APPROVALS.path()),
        text(" · "),
        a("The calls of this request")
            .withHref(CallFilter.address(CallQuery.ALL.with(Facet.APPROVAL, id))));
  }

  private DomContent question(Approval approval, Operator operator) {
    return Html.card(
        "Your answer",
        operations
            .whyNotAnswer(operator, approval)
            .<DomContent>map(why -> p(Html.plain("You cannot answer this request: " + why + ".")))
            .orElseGet(
                () ->
                    OperatorChoice.ask(
                        MenuSection.APPROVALS.item(approval.id()),
                        "Reason (optional; if you reject, the agent is told it)",
                        "Approve",
                        "Reject")));
  }

  private static DomContent body(Approval approval, ApprovalDetails requested) {
    Optional<ProposedChange> change = ProposedChange.in(requested);
    Set<String> asked = Set.copyOf(requested.asked());
    ReplacedFile replaced = requested.replaced();
    return div(
            div(
                requested.why() == null
                    ? each()
                    : Html.card("Why it asks", p(Html.plain(requested.why()))),
                replaced == null || replaced.text() != null
                    ? each()
                    : Html.banner(
                        "pending",
                        p(
                            "This writes over a file of "
                                + Html.counted(replaced.bytes(), "byte")
                                + ". There is no diff, because that file is large, is not text, is guarded, or is not one that the agent may read.")),
                change.map(ProposedChange::card).orElse(each()),
                Html.card(
                    "Arguments",
                    ArgumentsView.of(
                        requested.args(), change.map(ProposedChange::arguments).orElse(Set.of()))),
                change.filter(ProposedChange::fromPreview).isPresent()
                    ? each()
                    : preview(requested)),
            div(
                Html.card(
                    "Resources",
                    dl(
                        each(
                            requested.needs(),
                            need ->
                                Html.fact(
                                    asked.contains(need) ? "Asks for" : "Holds",
                                    Html.exact(need))))),
                Html.card(
                    "Request",
                    facts(approval, requested),
                    details(summary("Run, session and other ids"), dl(ids(requested))))))
        .withClass("split");
  }

  private static DomContent facts(Approval approval, ApprovalDetails requested) {
    return dl(
        Html.fact(
            "Agent", Html.linked(approval.agentId(), MenuSection.AGENTS.item(approval.agentId()))),
        requested.actorId().isEmpty() ? each() : Html.fact("For", Html.prose(requested.actorId())),
        Html.fact(
            "Task", requested.task() == null ? Html.quiet("none") : Html.exact(requested.task())),
        each(
            requested.approvers(),
            groups -> Html.fact("Approvers", Html.plain(String.join(" or ", groups)))),
        Html.fact("Requested", Html.when(approval.requestedAt())),
        Html.fact("Expires", Html.when(approval.expiresAt())),
        Html.fact("Id", Html.exact(approval.id())));
  }

  private static DomContent ids(ApprovalDetails requested) {
    return Html.all(
        requested.fields().entrySet().stream()
            .filter(field -> !field.getKey().equals(Field.ACTOR_ID.jsonName()))
            .map(
                field -> {
                  String value = String.valueOf(field.getValue());
                  boolean listsCalls =
                      Stream.of(Field.RUN_ID, Field.SESSION_ID)
                          .map(Field::jsonName)
                          .anyMatch(field.getKey()::equals);
                  return Html.fact(
                      field.getKey(),
                      listsCalls
                          ? a(Html.exact(value))
                              .withHref(MenuSection.CALLS.with(field.getKey(), value))
                          : Html.exact(value));
                }));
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
                .map(line -> line.endsWith("\n") ? line : line + "\n")
                .collect(Collectors.joining())),
        requested.mcpResults()
            ? details(
                summary("As JSON"), ArgumentsView.exact(Stream.of(Json.write(requested.preview()))))
            : each());
  }
}
