package dev.capstile.service.admin;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Field;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.ApprovalInbox;
import dev.capstile.internal.approvals.RequestShortener;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.operations.AuditStream;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.PageMarker;
import dev.capstile.internal.store.Suspension;
import dev.capstile.service.web.WebResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The admin routes that read. Each list has {@code next}, which is the next page's {@code after}.
 */
record AdminQueries(OperatorActions operations) {

  WebResponse approvals(AdminRequest request) throws Refusal {
    String after = request.query("after");
    int limit = request.limit();
    ApprovalInbox.Page page = withCursor(() -> operations.approvals(after, limit));
    return page(
        "approvals", page.requests().stream().map(AdminQueries::listed).toList(), page.next());
  }

  WebResponse approval(AdminRequest request) {
    return operations
        .approval(request.path("id"))
        .filter(approval -> approval.answer() == null)
        .map(approval -> AdminRoutes.ok(ApprovalDetails.of(approval).json(approval)))
        .orElseGet(AdminRoutes::unknownApproval);
  }

  WebResponse calls(AdminRequest request) throws Refusal {
    String outcome = request.query("outcome");
    if (outcome != null && !AuditedCall.OUTCOMES.contains(outcome)) {
      throw AdminRequest.invalid(
          "outcome must be one of " + String.join(", ", AuditedCall.OUTCOMES));
    }
    String actor = request.query("actorId");
    Map<Field, String> fields = actor == null ? Map.of() : Map.of(Field.ACTOR_ID, actor);
    var filter =
        new AuditFilter(
            request.query("agentId"), request.query("tool"), outcome, fields, null, null);
    String after = request.query("after");
    PageMarker before =
        after == null ? null : PageMarker.parse(after).orElseThrow(AdminQueries::badCursor);
    CallHistory.Page page = operations.audit().history().newest(filter, before, request.limit());
    return page(
        "calls",
        parsed(page.calls().stream().map(AuditedCall::toJson)),
        page.next() == null ? null : page.next().text());
  }

  WebResponse suspensions(AdminRequest request) throws Refusal {
    String after = requireNonNullElse(request.query("after"), "");
    if (!after.matches("(\\d{15}-\\p{XDigit}+)?")) {
      throw badCursor();
    }
    var all = new TreeMap<String, Suspension>();
    operations.suspensions().forEach(each -> all.put(cursor(each), each));
    int limit = request.limit();
    List<Suspension> rest = List.copyOf(all.tailMap(after, false).values());
    return page(
        "suspensions",
        rest.stream().limit(limit).map(Suspension::json).toList(),
        rest.size() > limit ? cursor(rest.get(limit - 1)) : null);
  }

  /** This list has no last page, so it always has a {@code next}. */
  WebResponse audit(AdminRequest request) throws Refusal {
    var stream = new AuditStream(operations.audit(), AuditFilter.ALL);
    String after = request.query("after");
    int limit = request.limit();
    List<AuditStream.Line> lines =
        withCursor(() -> (after == null ? stream : stream.resumeAfter(after)).next(limit));
    return page(
        "entries", parsed(lines.stream().map(AuditStream.Line::toJson)), stream.cursor().text());
  }

  private static Object listed(Approval approval) {
    ApprovalDetails details = ApprovalDetails.of(approval);
    if (RequestShortener.isListedWhole(approval)) {
      return details.json(approval);
    }
    Map<String, @Nullable Object> json = RequestShortener.of(details).json(approval);
    json.put("abridged", true);
    return json;
  }

  private static String cursor(Suspension suspension) {
    String who =
        JsonHash.SHA_256.of(
            List.of(suspension.agentId(), requireNonNullElse(suspension.actorId(), "")));
    return String.format(Locale.ROOT, "%015d-%s", suspension.created().at().toEpochMilli(), who);
  }

  private static List<JsonNode> parsed(Stream<String> lines) {
    return lines.map(Json.MAPPER::readTree).toList();
  }

  private static WebResponse page(String name, List<?> items, @Nullable String next) {
    Map<String, @Nullable Object> page = new LinkedHashMap<>();
    page.put(name, items);
    page.put("next", next);
    return AdminRoutes.ok(page);
  }

  private static <T> T withCursor(Supplier<T> reading) throws Refusal {
    try {
      return reading.get();
    } catch (IllegalArgumentException e) {
      throw AdminRequest.invalid(String.valueOf(e.getMessage()));
    }
  }

  private static Refusal badCursor() {
    return AdminRequest.invalid("this is not a cursor of this list");
  }
}
