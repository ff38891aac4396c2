package dev.capstile.insight.console;

import static j2html.TagCreator.each;
import static j2html.TagCreator.td;
import static j2html.TagCreator.tr;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditedCall;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls, one to a row. */
final class CallTable {
  private CallTable() {}

  /** The call with the id {@code current}, if there is one, stands out. */
  static DomContent of(List<AuditedCall> calls, @Nullable String current) {
    return Html.grid(
            List.of("Time", "Tool", "Agent", "Outcome", "Needs"),
            calls.stream().map(call -> row(call, current)))
        .withClass("rows");
  }

  static DomContent outcome(AuditedCall call) {
    return each(
        Html.badge(call.outcome()),
        call.reason() == null ? each() : Html.quiet(call.reason()),
        call.observed() == null ? each() : Html.badge("observed"));
  }

  /** As the audit has them, each with its {@code cap} and {@code verdict}. */
  static List<Map<String, @Nullable Object>> needs(AuditedCall call) {
    return call.call().detail().get("needs") instanceof List<?> needs
        ? needs.stream().map(Json::asObject).toList()
        : List.of();
  }

  private static DomContent row(AuditedCall call, @Nullable String current) {
    List<Map<String, @Nullable Object>> needs = needs(call);
    return tr(
            td(Html.when(call.time())),
            td(
                Html.linked(
                    call.tool().isBlank() ? "(no tool)" : call.tool(),
                    MenuSection.CALLS.item(call.callId()))),
            td(Html.plain(call.agentId())),
            td(outcome(call)),
            td(
                needs.isEmpty() ? each() : Html.exact(String.valueOf(needs.getFirst().get("cap"))),
                needs.size() > 1 ? Html.quiet(" and " + (needs.size() - 1) + " more") : each()))
        .condAttr(call.callId().equals(current), "aria-current", "true");
  }
}
