package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.header;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.text;

import dev.capstile.insight.report.AgentUse;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Usage;
import dev.capstile.service.web.WebRequest;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Each agent's rules, beside what it has used. */
record AgentsPage(CallHistory history, Supplier<Policy> withGrants) {
  private static final int AGENTS_A_PAGE = 20;

  Page show(WebRequest request) {
    Policy policy = withGrants.get();
    String only = request.parameter("agent");
    String from = request.parameter("from");
    List<String> agents =
        policy.spec().agents().stream()
            .map(AgentSpec::id)
            .filter(id -> only.isEmpty() || id.equals(only))
            .dropWhile(id -> !from.isEmpty() && !id.equals(from))
            .toList();
    Usage usage = history.usage(null, null, ProgressListener.NONE);
    return Page.of(
        "Agents",
        "What each agent holds today, beside what its recorded calls needed.",
        agents.isEmpty()
            ? Html.empty("The configuration has no such agent.")
            : Html.all(agents.stream().limit(AGENTS_A_PAGE).map(id -> card(id, policy, usage))),
        agents.size() > AGENTS_A_PAGE
            ? div(a("More agents")
                    .withHref(MenuSection.AGENTS.with("from", agents.get(AGENTS_A_PAGE))))
                .withClass("paging")
            : each());
  }

  private static DomContent card(String id, Policy policy, Usage usage) {
    AgentUse use = AgentUse.of(id, policy, usage);
    return section(
            header(
                h2(Html.plain(id)),
                policy.observes(id) ? Html.badge("observed") : each(),
                Chart.legend(
                    use.outcomes(),
                    outcome -> MenuSection.CALLS.with(Map.of("agent", id, "outcome", outcome)))),
            div(
                    use.held().isEmpty()
                        ? Html.empty("Holds no rule.")
                        : Html.grid(
                            List.of("Holds", "Calls"), use.held().stream().map(AgentsPage::held)),
                    use.needs().isEmpty()
                        ? Html.empty("Has needed nothing yet.")
                        : Html.grid(
                            List.of("Needed", "Calls"),
                            use.needs().stream().map(AgentsPage::needed)))
                .withClass("beside"))
        .withClass("card");
  }

  private static DomContent held(AgentUse.RuleWithCount held) {
    RuleSpec rule = held.rule();
    var terms = new StringJoiner(" · ").add(rule.origin().withoutFolder().toString());
    rule.except().forEach(scope -> terms.add("except " + scope));
    rule.environments().forEach(environment -> terms.add("in " + environment));
    Optional.ofNullable(rule.when()).ifPresent(when -> terms.add("when " + when));
    Optional.ofNullable(rule.expiresAt())
        .ifPresent(end -> terms.add("until " + AuditTime.format(end)));
    if (!rule.limits().isEmpty()) {
      terms.add(Html.counted(rule.limits().size(), "limit"));
    }
    return row(
        rule.verdict().code(),
        rule.cap(),
        terms.toString(),
        held.calls() == 0 && rule.verdict() != Verdict.DENY
            ? Html.quiet("unused")
            : text(Html.number(held.calls())));
  }

  private static DomContent needed(Usage.Needs need) {
    String resources =
        need.least().equals(need.greatest())
            ? need.least()
            : need.least() + " … " + need.greatest();
    return row(
        need.verdict(),
        need.name(),
        (need.reason() == null ? "" : need.reason() + " · ") + resources,
        text(Html.number(need.count())));
  }

  private static DomContent row(String verdict, String cap, String remark, DomContent calls) {
    return Html.row(each(Html.badge(verdict), Html.exact(cap), small(Html.plain(remark))), calls);
  }
}
