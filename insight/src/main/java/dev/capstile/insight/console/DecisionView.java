package dev.capstile.insight.console;

import static j2html.TagCreator.details;
import static j2html.TagCreator.dl;
import static j2html.TagCreator.each;
import static j2html.TagCreator.li;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.ul;

import dev.capstile.call.Reason;
import dev.capstile.insight.past.PastCall;
import dev.capstile.insight.past.PastNeed;
import dev.capstile.insight.report.RuleAdvice;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.NeedDecision;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedNeed;
import dev.capstile.internal.store.CitedRule;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a recorded call passed or not: what {@code explain} says, and which part of a rule decided.
 */
final class DecisionView {
  /** Needs past these are a click away. */
  private static final int NEEDS_SHOWN = 5;

  private static final int NEAREST_SHOWN = 3;

  private final AuditedCall call;
  private final Policy policy;
  private final List<HeldRule> held;
  private final Map<String, Object> ending;

  /** {@code policy} is today's, with its grants. */
  DecisionView(AuditedCall call, Policy policy) {
    this.call = call;
    this.policy = policy;
    this.held = HeldRule.of(policy, call.agentId());
    this.ending = call.ending() == null ? Map.of() : call.ending().detail();
  }

  DomContent html() {
    List<RecordedNeed> needs = RecordedNeed.of(call);
    List<RecordedNeed> rest = needs.stream().skip(NEEDS_SHOWN).toList();
    return each(
        limit(needs),
        session(Json.asObject(call.call().detail().get(AuditedCall.AFTER_UNTRUSTED))),
        Html.all(needs.stream().limit(NEEDS_SHOWN).map(this::ruling)),
        rest.isEmpty()
            ? each()
            : details(
                summary(Html.counted(RecordedNeed.count(rest), "more need")),
                ul(each(rest, one -> li(verdict(one), one.html())))));
  }

  /** A rule, with each of its terms on a line. The decisive ones stand out. */
  private static DomContent rule(CitedRule rule, String origin, Predicate<String> decisive) {
    return each(
        Html.exact(rule.text()),
        Html.quiet(" at " + origin),
        ul(
            each(
                rule.terms(),
                term ->
                    li(
                        decisive.test(term)
                            ? strong(Html.exact(term)).withClass("decisive")
                            : Html.exact(term)))));
  }

  private DomContent ruling(RecordedNeed one) {
    AuditedNeed need = one.need();
    Object reason = need.reason() == null ? one.note().get(AuditedCall.OBSERVED) : need.reason();
    CitedRule cited = need.cited();
    boolean decided = reason == null || reason.equals(Reason.DENIED_BY_RULE.code());
    return dl(
            Html.fact("Needs", one.html()),
            Html.fact(
                "Verdict",
                each(verdict(one), reason == null ? each() : Html.quiet(reason.toString()))),
            cited == null
                ? withoutRule(need)
                : Html.fact(
                    passedInVain(one) ? "Rule" : decided ? "Deciding rule" : "Nearest rule",
                    rule(
                        cited,
                        String.valueOf(one.note().get("origin")),
                        passedInVain(one) ? term -> false : decisiveTerm(need.reason()))),
            task(need),
            need.verdict().equals("deny") ? fix(PastNeed.read(one.note())) : each())
        .withClass("ruling");
  }

  /** Green would say that the call was allowed. */
  private DomContent verdict(RecordedNeed one) {
    return passedInVain(one)
        ? Html.quiet("covered, but the call was blocked ")
        : Html.badge(one.need().verdict());
  }

  private boolean passedInVain(RecordedNeed one) {
    return one.isAllowed() && call.outcome().equals("blocked");
  }

  private static Predicate<String> decisiveTerm(@Nullable String reason) {
    String key =
        switch (String.valueOf(reason)) {
          case "expired" -> "until ";
          case "wrong_environment" -> "only in ";
          case "out_of_scope", "outside_task" -> "except ";
          default -> "when ";
        };
    return term -> term.startsWith(key);
  }

  private DomContent withoutRule(AuditedNeed need) {
    if (Reason.OUTSIDE_TASK.code().equals(need.reason())) {
      return each();
    }
    List<RuleSpec> elsewhere =
        held.stream()
            .filter(rule -> rule.spec().verdict() != Verdict.DENY && rule.covers(need.name()))
            .map(HeldRule::spec)
            .distinct()
            .limit(NEAREST_SHOWN)
            .toList();
    if (Reason.OUT_OF_SCOPE.code().equals(need.reason()) && !elsewhere.isEmpty()) {
      return each(
          elsewhere,
          rule -> Html.fact("Nearest rule", rule(cite(rule), origin(rule), term -> false)));
    }
    return Html.fact(
        "Rule",
        Html.quiet(
            need.verdict().equals("ask")
                ? "none covers it, and 'otherwise: ask' puts that to a person"
                : "none covers it"));
  }

  private DomContent task(AuditedNeed need) {
    if (!Reason.OUTSIDE_TASK.code().equals(need.reason())) {
      return each();
    }
    List<String> names = PastCall.of(call).stream().flatMap(PastCall::tasks).toList();
    if (names.isEmpty()) {
      return Html.fact("Decided by", text("the caps that its run was started with"));
    }
    return each(
        names,
        name ->
            Html.fact(
                "Decided by",
                each(
                    text("the task "),
                    strong(Html.exact(name)).withClass("decisive"),
                    ul(
                        Html.all(
                            policy.spec().tasks().stream()
                                .filter(task -> task.name().equals(name))
                                .flatMap(task -> task.caps().stream())
                                .map(
                                    cap ->
                                        li(
                                            Html.quiet("it covers "),
                                            Html.exact(
                                                String.join(
                                                    " ",
                                                    Stream.concat(
                                                            Stream.of(cap.cap()),
                                                            cap.terms().stream())
                                                        .toList())))))))));
  }

  /** Today's rules decide again, so that the advice is never about a rule that has gone. */
  private DomContent fix(PastNeed past) {
    Need need = past.example(1);
    List<NeedDecision> today =
        Reason.OUTSIDE_TASK.code().equals(past.reason())
            ? List.of(new NeedDecision(need, Verdict.DENY, Reason.OUTSIDE_TASK, null, null))
            : PastCall.of(call).map(recorded -> recorded.decisions(policy, need)).orElse(List.of());
    return today.stream()
        .filter(ruling -> ruling.verdict() == Verdict.DENY)
        .findFirst()
        .flatMap(ruling -> RuleAdvice.of(call.agentId(), ruling))
        .map(advice -> Html.fact("Fix", Html.plain(advice)))
        .orElseGet(
            () ->
                today.isEmpty()
                    ? each()
                    : Html.fact("Today", text("the rules and grants no longer block this")));
  }

  private DomContent limit(List<RecordedNeed> needs) {
    if (!(ending.get("limitOrigin") instanceof String origin)) {
      return each();
    }
    String message = String.valueOf(ending.get("message"));
    Predicate<String> isFull =
        term ->
            term.startsWith("limit ")
                && message.contains("limit of " + term.substring("limit ".length()) + " on ");
    return dl(Html.fact(
            "Decided by",
            Stream.concat(
                    needs.stream()
                        .filter(one -> origin.equals(one.note().get("origin")))
                        .flatMap(one -> Stream.ofNullable(one.need().cited())),
                    ruleAt(origin).stream())
                .filter(rule -> rule.terms().stream().anyMatch(isFull))
                .findFirst()
                .map(rule -> rule(rule, origin, isFull))
                .orElseGet(() -> Html.plain("the limit at " + origin))))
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
                ? Html.fact("Since", CallTable.link(read))
                : each())
        .withClass("ruling");
  }

  private Optional<CitedRule> ruleAt(@Nullable Object origin) {
    return held.stream()
        .map(HeldRule::spec)
        .filter(rule -> origin(rule).equals(origin))
        .findFirst()
        .map(DecisionView::cite);
  }

  private static CitedRule cite(RuleSpec rule) {
    return new CitedRule(rule.text(), rule.terms());
  }

  private static String origin(RuleSpec rule) {
    return rule.origin().withoutFolder().toString();
  }
}
