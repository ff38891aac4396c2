package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;

import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import j2html.tags.DomContent;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the writes of the last day that a request seems to repeat. */
record EarlierWrites(CallHistory history) {
  private static final Duration RECENT = Duration.ofDays(1);
  private static final int SHOWN = 3;

  /** Those with the same tool, and the same arguments or the same resource. */
  DomContent note(Approval approval, ApprovalDetails request, Optional<String> argsHash) {
    CallQuery sent =
        CallQuery.ALL
            .with(Facet.TOOL, request.tool())
            .with(Facet.WRITE, Facet.SENT)
            .between(approval.requestedAt().minus(RECENT), null);
    Stream<AuditedCall> equal =
        argsHash.stream().flatMap(hash -> newest(sent.with(Facet.ARGS_HASH, hash)));
    // A file is edited and a program is run again and again, so there only an equal call says much.
    Stream<AuditedCall> alike =
        request.asked().stream()
            .filter(need -> need.matches("(?s)\\S+ on (?!file:|command:|url:)\\w+:.*"))
            .limit(1)
            .flatMap(
                need ->
                    newest(sent.with(Facet.RESOURCE, need.split(" on ", 2)[1]))
                        .filter(
                            call ->
                                call.needs().stream().anyMatch(used -> used.cap().equals(need))));
    List<AuditedCall> earlier = Stream.concat(equal, alike).distinct().limit(SHOWN).toList();
    return earlier.isEmpty()
        ? each()
        : Html.banner(
            "pending",
            p(strong("This may repeat an earlier call.")),
            each(earlier, call -> line(call, argsHash.equals(Optional.of(call.argsHash())))));
  }

  private Stream<AuditedCall> newest(CallQuery query) {
    return history.search(query, CallHistory.Order.NEWEST, null, 4 * Paging.SIZE).calls().stream();
  }

  private static DomContent line(AuditedCall call, boolean equal) {
    return p(
        CallTable.outcome(call),
        a(Html.when(call.time())).withHref(MenuSection.CALLS.item(call.callId())),
        Html.plain(
            " by "
                + call.agentId()
                + (equal
                    ? ", with the same arguments"
                    : ", on the same resource, with other arguments")),
        call.call().detail().get("approver") instanceof String approver
            ? each(text(", approved by "), Html.prose(approver))
            : each(),
        ArgumentsView.recorded(call).map(ArgumentsView::brief).orElse(each()));
  }
}
