package dev.capstile.insight.console;

import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedEvent;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import j2html.tags.DomContent;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** The writes that may or may not have happened, each once, and the form that resolves each. */
record UnknownPage(OperatorActions operations) {
  private static final String RESOLVED = "resolved";

  /** Each has its arguments and a form. */
  private static final int WRITES_A_PAGE = 20;

  Page show(WebRequest request, Operator operator) {
    CallHistory history = operations.audit().history();
    CallHistory.Found writes = history.unknown(Paging.before(request), WRITES_A_PAGE);
    Map<String, Long> retries =
        writes.calls().isEmpty()
            ? Map.of()
            : history.count(
                CallQuery.ALL
                    .with(Facet.OUTCOME, "unknown")
                    .between(writes.calls().getLast().time().minus(Duration.ofMinutes(5)), null),
                Facet.REPEATS);
    var view = new UnknownWriteView(operations, operator);
    return Page.of(
        "Unknown calls",
        "These writes were sent, and no answer was kept. Look in the tool's own system, then say what happened.",
        OperatorChoice.in(request)
            .flatMap(
                choice ->
                    operations
                        .audit()
                        .call(request.parameter(RESOLVED))
                        .map(write -> notice(write, choice, operator)))
            .orElse(each()),
        Html.live(
            Html.total(writes.total(), "write"),
            writes.total() == 0
                ? Html.empty("No write is in doubt.")
                : each(
                    writes.calls(),
                    call -> view.card(call, retries.getOrDefault(call.callId(), 0L))),
            Paging.links(MenuSection.UNKNOWN.path(), Map.of(), writes)));
  }

  /** The page then says what the ledger holds, whichever of two answers came first. */
  WebResponse resolve(WebRequest request, Operator operator, OperatorChoice choice) {
    AuditedCall write =
        operations.resolve(operator, request.parameter("id"), choice.yes(), choice.why()).write();
    if (write == null) {
      return PageLayout.problem(404, "Nothing was changed", "The ledger has no call with this id.");
    }
    Map<String, String> query = new TreeMap<>(choice.sent());
    query.put(RESOLVED, write.callId());
    return PageLayout.redirect(MenuSection.UNKNOWN.with(query));
  }

  private DomContent notice(AuditedCall write, OperatorChoice choice, Operator operator) {
    DomContent named =
        p(
            Html.plain(write.tool() + " by " + write.agentId() + ", "),
            CallTable.needs(write),
            text(", "),
            CallTable.link(write.callId()));
    AuditedEvent resolution = operations.resolution(write.callId()).orElse(null);
    if (resolution == null) {
      return Html.notice(
          false,
          p(
              strong("Your answer was not recorded."),
              text(" The call's outcome is "),
              CallTable.outcome(write)),
          named);
    }
    if (!resolution.event().by().equals(operator.name())
        || UnknownWriteView.happened(resolution) != choice.yes()) {
      return Html.notice(
          false,
          p(strong("Your answer was not recorded, because another came first.")),
          UnknownWriteView.resolution(resolution),
          named);
    }
    String retry =
        choice.yes()
            ? "A retry will not run the tool."
            : write.approvalId() != null
                ? "Its approval is used up, so a retry asks for a new one."
                : "A retry is a new call, which runs if the rules and limits allow it.";
    return Html.notice(
        true,
        p(
            strong(
                choice.yes() ? "Recorded that it happened. " : "Recorded that it did not happen. "),
            text(retry)),
        named);
  }
}
