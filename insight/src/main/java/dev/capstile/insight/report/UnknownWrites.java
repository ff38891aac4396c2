package dev.capstile.insight.report;

import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.text.ShellWords;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the writes that a person has yet to resolve, however many retries came after them. */
final class UnknownWrites {
  /** More than anyone resolves in one sitting; the next report shows the next ones. */
  private static final int MAX_LISTED = 100;

  private UnknownWrites() {}

  static Stream<Finding> in(CallHistory history, Report.Selection selection) {
    CallQuery unknown =
        CallQuery.ALL
            .with(Facet.WRITE, Facet.IN_DOUBT)
            .between(selection.since(), selection.until());
    if (selection.agentId() != null) {
      unknown = unknown.with(Facet.AGENT, selection.agentId());
    }
    return history.search(unknown, CallHistory.Order.NEWEST, null, MAX_LISTED).calls().stream()
        .map(UnknownWrites::finding);
  }

  private static Finding finding(AuditedCall call) {
    return new Finding(
        Finding.Kind.UNKNOWN_CALL,
        List.of(call.agentId()),
        call.callId(),
        1,
        null,
        call.tool() + " was sent at " + AuditTime.format(call.time()) + ", and no answer was kept",
        "look in the tool's own system, then run: capstile resolve "
            + ShellWords.of(call.callId())
            + " --happened (or --did-not-happen)",
        Map.of(Facet.WRITE, Facet.IN_DOUBT));
  }
}
