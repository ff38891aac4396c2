package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.service.web.WebRequest;
import j2html.tags.DomContent;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call: how it ended, which rules decided it, and what else its run did. */
record CallPage(AuditReader audit) {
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
          "args",
          AuditedCall.AFTER_UNTRUSTED);

  Page show(WebRequest request) {
    return audit
        .call(request.parameter("id"))
        .map(this::page)
        .orElseGet(() -> Page.missing("No such call", "The ledger has no call with this id."));
  }

  private Page page(AuditedCall call) {
    Map<String, @Nullable Object> line = Json.asObject(Json.freeze(Json.parse(call.toJson())));
    return Page.of(
        call.tool(),
        "Called by " + call.agentId() + ".",
        div(
                div(
                    Html.card(
                        "Decision",
                        p(CallTable.outcome(call), Html.when(call.time())).withClass("verdict"),
                        line.get("message") instanceof String message
                            ? p(Html.plain(message))
                            : each(),
                        Html.all(CallTable.needs(call).stream().map(CallPage::decision)),
                        session(Json.asObject(line.get(AuditedCall.AFTER_UNTRUSTED))),
                        call.awaitsResolution() ? UnknownPage.question(call) : each()),
                    Html.card(
                        "Arguments",
                        line.get("args") instanceof Map<?, ?> args
                            ? each(
                                ArgumentsView.of(Json.asObject(args)),
                                p("Only those that the tool's mapping records.").withClass("quiet"))
                            : p("The audit keeps only their hash.").withClass("quiet"))),
                Html.card(
                    "Record",
                    dl(
                        Html.all(
                            line.entrySet().stream()
                                .flatMap(member -> fact(member.getKey(), member.getValue()))))))
            .withClass("split"),
        Html.card(
            "Its run", CallTable.of(audit.history().timeline(call, Paging.SIZE), call.callId())));
  }

  private static DomContent decision(Map<String, @Nullable Object> need) {
    Object reason =
        need.get("reason") == null ? need.get(AuditedCall.OBSERVED) : need.get("reason");
    boolean decided = reason == null || reason.equals(Reason.DENIED_BY_RULE.code());
    return dl(
            Html.fact("Needs", Html.exact(String.valueOf(need.get("cap")))),
            Html.fact(
                "Verdict",
                each(
                    Html.badge(String.valueOf(need.get("verdict"))),
                    reason == null ? each() : Html.quiet(reason.toString()))),
            need.get("rule") instanceof String rule
                ? Html.fact(
                    decided ? "Deciding rule" : "Nearest rule",
                    each(Html.exact(rule), Html.quiet(" at " + need.get("origin"))))
                : Html.fact("Rule", Html.quiet("none covers it")))
        .withClass("ruling");
  }

  private static DomContent session(Map<String, @Nullable Object> judged) {
    if (!(judged.get("why") instanceof String why)) {
      return each();
    }
    return dl(
            Html.fact("Untrusted session", Html.plain(why)),
            Html.fact("Verdict", Html.badge(String.valueOf(judged.get("verdict")))),
            judged.get("readCallId") instanceof String read && !read.isEmpty()
                ? Html.fact("Since", Html.linked(read, MenuSection.CALLS.item(read)))
                : each())
        .withClass("ruling");
  }

  private static Stream<DomContent> fact(String name, @Nullable Object value) {
    if (value == null || SHOWN_APART.contains(name)) {
      return Stream.empty();
    }
    String text = value instanceof String string ? string : Json.write(value);
    DomContent shown = Html.exact(text);
    if (name.equals(AuditedCall.FIRST_CALL_ID)) {
      shown = a(shown).withHref(MenuSection.CALLS.item(text));
    } else if (CallListPage.FIELDS.keySet().stream().map(Field::jsonName).anyMatch(name::equals)) {
      shown = a(shown).withHref(MenuSection.CALLS.with(name, text));
    }
    return Stream.of(Html.fact(name, shown));
  }
}
