package dev.capstile.insight.console;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.insight.report.Csv;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import java.time.Clock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The filtered calls, or their resources, as CSV in which no cell can become a formula. */
record CallExport(CallHistory history, Clock clock) {
  static final String CALLS = "/export/calls.csv";
  static final String RESOURCES = "/export/resources.csv";

  /** The file is made in memory. {@code capstile audit --json} has no such bound. */
  static final int MAX_CALLS = 10_000;

  private static final int MAX_LENGTH = 8 << 20;
  private static final int CALLS_AT_ONCE = 1000;

  /** Tells a spreadsheet that the file is UTF-8. */
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  WebResponse calls(WebRequest request) throws Refusal {
    var csv = new StringBuilder(BYTE_ORDER_MARK);
    line(
        csv, "time", "callId", "agentId", "actorId", "tool", "door", "outcome", "reason", "runId",
        "needs");
    forEach(
        filter(request),
        csv::length,
        call ->
            line(
                csv,
                AuditTime.format(call.time()),
                call.callId(),
                call.agentId(),
                call.call().fields().getOrDefault(Field.ACTOR_ID, ""),
                call.tool(),
                call.call().door(),
                call.outcome(),
                requireNonNullElse(call.reason(), ""),
                call.call().fields().getOrDefault(Field.RUN_ID, ""),
                RecordedNeed.of(call).stream()
                    .map(
                        one ->
                            one.need().cap() + (one.under() == 0 ? "" : " (" + one.unnamed() + ")"))
                    .collect(Collectors.joining(" | "))));
    return file(csv);
  }

  WebResponse resources(WebRequest request) throws Refusal {
    CallQuery query = filter(request);
    var tally = new ResourceTally(query);
    // A line has about a hundred characters.
    forEach(query, () -> 100 * tally.all().size(), tally::add);
    var csv = new StringBuilder(BYTE_ORDER_MARK);
    line(csv, "resource", "capability", "ran", "didNotRun", "note");
    tally
        .all()
        .forEach(
            (touched, calls) ->
                line(
                    csv,
                    touched.resource(),
                    touched.capability(),
                    String.valueOf(calls.ran()),
                    String.valueOf(calls.stopped()),
                    touched.note()));
    return file(csv);
  }

  private CallQuery filter(WebRequest request) throws Refusal {
    CallFilter filter = CallFilter.in(request, clock.instant());
    if (filter.mistake() != null) {
      throw new Refusal(Reason.INVALID_ARGUMENTS, filter.mistake());
    }
    return filter.query();
  }

  private void forEach(CallQuery query, Supplier<Integer> length, Consumer<AuditedCall> action)
      throws Refusal {
    PageMarker next = null;
    do {
      CallHistory.Found found =
          history.search(query, CallHistory.Order.NEWEST, next, CALLS_AT_ONCE);
      for (AuditedCall call : found.calls()) {
        if (found.total() > MAX_CALLS || length.get() > MAX_LENGTH) {
          throw new Refusal(
              Reason.TOO_LARGE,
              "this is too much for one export; narrow the filter, or use capstile audit --json");
        }
        action.accept(call);
      }
      next = found.next();
    } while (next != null);
  }

  private static void line(StringBuilder csv, String... cells) {
    csv.append(Csv.line(Stream.of(cells).map(ReadableText::line).toArray(String[]::new)))
        .append("\r\n");
  }

  private static WebResponse file(StringBuilder csv) {
    return WebResponse.ok("text/csv; charset=utf-8", csv.toString())
        .with("Content-Disposition", "attachment");
  }
}
