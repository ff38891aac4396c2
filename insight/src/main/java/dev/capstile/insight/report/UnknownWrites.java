package dev.capstile.insight.report;

import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.internal.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the writes that a person has yet to resolve, however many retries came after them. */
final class UnknownWrites {
  /** More than anyone resolves in one sitting; the next report shows the next ones. */
  private static final int MAX_LISTED = 100;

  private UnknownWrites() {}

  static Stream<Finding> in(CallHistory history, Report.Selection selection) {
    var unknown =
        new AuditFilter(
            selection.agentId(), null, "unknown", Map.of(), selection.since(), selection.until());
    List<AuditedCall> writes = new ArrayList<>();
    PageMarker before = null;
    do {
      CallHistory.Page page = history.newest(unknown, before, MAX_LISTED);
      page.calls().stream().filter(AuditedCall::awaitsResolution).forEach(writes::add);
      before = page.next();
    } while (before != null && writes.size() < MAX_LISTED);
    return writes.stream().limit(MAX_LISTED).map(UnknownWrites::finding);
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
            + " --happened (or --did-not-happen)");
  }
}
