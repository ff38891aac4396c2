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
import dev.capstile.call.Reason;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.service.web.WebRequest;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call: how it ended and why, what became of it, and what else its run did. */
record CallPage(OperatorActions operations, Supplier<Policy> withGrants) {
  /** Members of the audit's line that have a place of their own on the page. */
  private static final Set<String> SHOWN_APART =
      Set.of(
          "time",
          "agentId",
          "tool",
          "outcome",
          "reason",
          "message",
          "needs",
          "moreNeeds",
          "args",
          AuditedCall.AFTER_UNTRUSTED);

  private static final Set<String> SHOWN_FIRST =
      Set.of(
          "callId",
          "actorId",
          "effect",
          "durationMs",
          "sessionId",
          "runId",
          "task",
          "approver",
          "resolvedBy");

  private static final Set<String> OTHER_CALLS =
      Set.of(AuditedCall.FIRST_CALL_ID, AuditedCall.RESENT_AS, "previewFor");

  /** Most runs fit. Of a longer one, the calls around this one are shown. */
  private static final int RUN_SHOWN = 101;

  Page show(WebRequest request, Operator operator) {
    return operations
        .audit()
        .call(request.parameter("id"))
        .map(call -> page(call, operator))
        .orElseGet(() -> Page.missing("No such call", "The ledger has no call with this id."));
  }

  private Page page(AuditedCall call, Operator operator) {
    Map<String, @Nullable Object> line = Json.asObject(Json.freeze(Json.parse(call.toJson())));
    String actor = call.call().fields().get(Field.ACTOR_ID);
    String approvalId = call.approvalId();
    boolean quotesNote =
        approvalId != null && Reason.APPROVAL_REJECTED.code().equals(call.reason());
    return Page.of(
        CallTable.tool(call),
        "Called by "
            + call.agentId()
            + (actor == null ? "" : " for " + actor)
            + ", via "
            + call.call().door()
            + ".",
        sequel(call),
        div(
                div(
                    Html.card(
                        "Decision",
                        p(
                                CallTable.outcome(call),
                                call.outcome().equals("pending")
                                    ? Html.quiet("is what its caller was told")
                                    : each(),
                                Html.when(call.time()))
                            .withClass("verdict"),
                        !quotesNote && line.get("message") instanceof String message
                            ? p(Html.plain(message))
                            : each(),
                        carriedOut(call),
                        new DecisionView(call, withGrants.get()).html()),
                    call.awaitsResolution()
                        ? new UnknownWriteView(operations, operator).card(call, retries(call))
                        : Html.card(
                            "Arguments",
                            ArgumentsView.ofRecorded(call, "The audit keeps only their hash."))),
                Html.card(
                    "Record",
                    dl(
                        Html.fact(
                            "agentId",
                            Html.linked(call.agentId(), MenuSection.AGENTS.item(call.agentId()))),
                        facts(line, true)),
                    details(summary("The rest of the entry"), dl(facts(line, false)))))
            .withClass("split"),
        run(call));
  }

  /** What people have said about the call, or about the write that it repeats. */
  private DomContent sequel(AuditedCall call) {
    String approvalId = call.approvalId();
    DomContent resolved =
        operations
            .resolution(call.firstCallId())
            .map(event -> Html.banner("unknown", UnknownWriteView.resolution(event)))
            .orElse(each());
    if (approvalId == null) {
      return resolved;
    }
    RequestState state = RequestState.of(operations, approvalId);
    DomContent request =
        state.banner(
            p(
                text("Its request: "),
                a(Html.exact(approvalId)).withHref(MenuSection.APPROVALS.item(approvalId))));
    return each(state.stored() == null ? request : Html.current("state", request), resolved);
  }

  private long retries(AuditedCall call) {
    CallQuery retries = CallQuery.ALL.with(Facet.REPEATS, call.callId());
    return operations.audit().history().search(retries, CallHistory.Order.NEWEST, null, 0).total();
  }

  private static DomContent carriedOut(AuditedCall call) {
    return switch (call.outcome()) {
      case AuditedCall.ALLOWED ->
          p(
              "The gate let it through, and someone else carries it out. No result has been reported yet.");
      case AuditedCall.UNREPORTED -> p("The gate let it through, and no result was reported.");
      default -> each();
    };
  }

  private DomContent run(AuditedCall call) {
    CallHistory.Found run = operations.audit().history().timeline(call, RUN_SHOWN);
    List<AuditedCall> calls = run.calls();
    // By its id, since the call may have ended after it was read.
    int place = calls.stream().map(AuditedCall::callId).toList().indexOf(call.callId());
    long later = run.total() - run.skipped() - calls.size();
    return Html.card(
        "Its run",
        Html.aside(
            "Call "
                + Html.number(run.skipped() + place + 1)
                + " of "
                + Html.number(run.total())
                + ", oldest first."),
        run.skipped() == 0
            ? each()
            : p(
                a(Html.counted(run.skipped(), "earlier call"))
                    .withHref(MenuSection.CALLS.item(calls.getFirst().callId()) + "#run")),
        div(CallTable.of(calls, call.callId())).withClass("timeline").withId("run"),
        later <= 0
            ? each()
            : p(
                a(Html.counted(later, "later call"))
                    .withHref(MenuSection.CALLS.item(calls.getLast().callId()) + "#run")));
  }

  private static DomContent facts(Map<String, @Nullable Object> line, boolean first) {
    return Html.all(
        line.entrySet().stream()
            .filter(
                member ->
                    (SHOWN_FIRST.contains(member.getKey()) || OTHER_CALLS.contains(member.getKey()))
                        == first)
            .flatMap(member -> fact(member.getKey(), member.getValue())));
  }

  private static Stream<DomContent> fact(String name, @Nullable Object value) {
    if (value == null || SHOWN_APART.contains(name)) {
      return Stream.empty();
    }
    String text = value instanceof String string ? string : Json.write(value);
    DomContent shown = Html.exact(text);
    if (OTHER_CALLS.contains(name)) {
      shown = CallTable.link(text);
    } else if (Stream.of(Facet.values()).map(CallFilter::name).anyMatch(name::equals)) {
      shown = a(shown).withHref(MenuSection.CALLS.with(name, text));
    }
    return Stream.of(Html.fact(name, shown));
  }
}
