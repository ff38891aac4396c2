package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.section;
import static j2html.TagCreator.text;

import dev.capstile.call.Field;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedEvent;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.OperatorRole;
import dev.capstile.internal.writes.WriteInDoubt;
import j2html.tags.DomContent;
import java.util.Optional;
import java.util.Set;

/** One write that may or may not have happened, with all that helps to find out. */
record UnknownWriteView(OperatorActions operations, Operator operator) {
  /** Who resolved a write, how, when and why. */
  static DomContent resolution(AuditedEvent found) {
    return Html.signed(
        happened(found) ? "Resolved as happened" : "Resolved as not happened",
        found.event().by(),
        found.time(),
        (String) found.event().detail().get("why"));
  }

  static boolean happened(AuditedEvent resolution) {
    return Boolean.TRUE.equals(resolution.event().detail().get("happened"));
  }

  DomContent card(AuditedCall call, long retries) {
    Optional<WriteInDoubt> kept = operations.writeInDoubt(call.callId());
    Object recorded = call.ending() == null ? null : call.ending().detail().get("message");
    String cause =
        kept.map(WriteInDoubt::cause)
            .orElse(recorded instanceof String message ? message : "no answer was kept");
    return section(
            h2(Html.plain(call.tool() + " by " + call.agentId())),
            div(
                    dl(
                        Html.fact("Sent", Html.when(call.time())),
                        Html.fact(
                            "For",
                            Html.prose(
                                call.call().fields().getOrDefault(Field.ACTOR_ID, "nobody named"))),
                        Html.fact("Used", CallTable.needs(call)),
                        Html.fact("Cause", Html.plain(cause)),
                        kept.map(
                                write ->
                                    Html.fact(
                                        "Key to search for",
                                        each(
                                            Html.exact(write.toolKey()),
                                            Html.remark(
                                                text("The idempotency key that the tool got.")))))
                            .orElse(each()),
                        Html.fact(
                            "Retries",
                            retries == 0
                                ? text("none")
                                : a(Html.number(retries) + ", none of which ran")
                                    .withHref(
                                        CallFilter.address(
                                            CallQuery.ALL.with(Facet.REPEATS, call.callId())))),
                        Html.fact("Call", CallTable.link(call.callId()))),
                    div(
                        kept.map(WriteInDoubt::args)
                            .map(args -> ArgumentsView.of(args, Set.of()))
                            .orElseGet(
                                () ->
                                    ArgumentsView.ofRecorded(
                                        call, "Its arguments were not kept. Search for the key."))))
                .withClass("beside"),
            operator.has(OperatorRole.ADMIN)
                ? OperatorChoice.ask(
                    MenuSection.UNKNOWN.item(call.callId()),
                    "How you know (optional)",
                    "It happened",
                    "It did not happen")
                : Html.aside("Only an admin can resolve it."))
        .withClass("card")
        .withId(call.callId());
  }
}
