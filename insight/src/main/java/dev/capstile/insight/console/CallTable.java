package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.each;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import dev.capstile.call.Field;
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

  static String tool(AuditedCall call) {
    return call.tool().isBlank() ? "(no tool)" : call.tool();
  }

  static DomContent outcome(AuditedCall call) {
    return each(
        Html.badge(call.outcome()),
        call.reason() == null ? each() : Html.quiet(call.reason()),
        call.observed() == null ? each() : Html.badge("observed"));
  }

  static DomContent link(String callId) {
    return a(Html.exact(callId)).withHref(MenuSection.CALLS.item(callId));
  }

  /** The need that matters most, and how many others there are. */
  static DomContent needs(AuditedCall call) {
    List<RecordedNeed> needs = RecordedNeed.of(call);
    long more = RecordedNeed.count(needs) - 1;
    return each(
        needs.isEmpty() ? each() : Html.exact(needs.getFirst().need().cap()),
        more > 0 ? Html.quiet(" and " + Html.number(more) + " more") : each());
  }

  /** An agent, and below it the person for whom it acts. */
  static DomContent caller(String agentId, @Nullable String actorId) {
    return each(
        Html.plain(agentId),
        actorId == null || actorId.isEmpty()
            ? each()
            : Html.remark(text("for "), Html.prose(actorId)));
  }

  private static DomContent row(AuditedCall call, @Nullable String current) {
    Map<String, Object> detail = call.call().detail();
    return tr(
            td(Html.when(call.time())),
            td(
                Html.linked(tool(call), MenuSection.CALLS.item(call.callId())),
                Html.remark(
                    Html.plain(
                        "via "
                            + call.call().door()
                            + (detail.containsKey("previewFor") ? ", a preview" : "")
                            + (call.firstCallId().equals(call.callId()) ? "" : ", a retry")))),
            td(caller(call.agentId(), call.call().fields().get(Field.ACTOR_ID))),
            td(outcome(call)),
            td(
                needs(call),
                ArgumentsView.recorded(call)
                    .map(args -> Html.remark(ArgumentsView.brief(args)))
                    .orElse(each())))
        .condAttr(call.callId().equals(current), "aria-current", "true");
  }
}
