package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.each;

import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;

/** The writes that may or may not have happened, and the form that resolves each. */
record UnknownPage(OperatorActions operations) {
  static DomContent question(AuditedCall call) {
    return OperatorChoice.ask(
        MenuSection.UNKNOWN.item(call.callId()),
        "How you know (optional)",
        "It happened",
        "It did not happen");
  }

  Page show(WebRequest request) {
    PageMarker before = Paging.before(request);
    CallHistory.Page page = operations.audit().history().unknown(before, Paging.SIZE);
    List<AuditedCall> writes = page.calls().stream().filter(AuditedCall::awaitsResolution).toList();
    return Page.of(
        "Unknown calls",
        "These writes were sent, and no answer was kept. Look in the tool's own system, then say what happened.",
        writes.isEmpty()
            ? Html.empty(
                page.next() == null
                    ? "No write is in doubt."
                    : "Only retries here; the writes are among the older calls.")
            : each(writes, UnknownPage::card),
        Paging.links(MenuSection.UNKNOWN, Map.of(), before, page.next()));
  }

  WebResponse resolve(WebRequest request, Operator operator) {
    return OperatorChoice.in(request)
        .map(choice -> resolve(request.parameter("id"), choice, operator))
        .orElse(Notice.NO_ANSWER)
        .at(MenuSection.UNKNOWN);
  }

  private Notice resolve(String callId, OperatorChoice choice, Operator operator) {
    return switch (operations.resolve(operator, callId, choice.yes(), choice.why()).result()) {
      case RESOLVED -> choice.yes() ? Notice.HAPPENED : Notice.DID_NOT_HAPPEN;
      case STILL_RUNNING -> Notice.STILL_RUNNING;
      case NOT_UNKNOWN -> Notice.NOT_UNKNOWN;
    };
  }

  private static DomContent card(AuditedCall call) {
    return Html.card(
        call.tool() + " by " + call.agentId(),
        dl(
            Html.fact("Sent", Html.when(call.time())),
            each(
                CallTable.needs(call),
                need -> Html.fact("Used", Html.exact(String.valueOf(need.get("cap"))))),
            Html.fact(
                "Call",
                a(Html.exact(call.callId())).withHref(MenuSection.CALLS.item(call.callId())))),
        question(call));
  }
}
