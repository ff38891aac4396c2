package dev.capstile.insight.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.del;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import dev.capstile.insight.report.AgentUse;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Suspension;
import dev.capstile.internal.store.Usage;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import j2html.tags.DomContent;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One agent: what it holds today, what it has needed, and whether it is suspended. */
record AgentPage(OperatorActions operations, Supplier<Policy> withGrants, Clock clock) {
  static final String FULL_ACCESS = "full access";

  private static final String OBSERVED = "observed";

  /** What is unusual about an agent. */
  static List<String> flags(
      AgentUse use, Policy policy, List<Suspension> suspensions, Instant now) {
    List<String> flags = new ArrayList<>();
    if (use.held().stream().anyMatch(held -> held.givesFullAccessAt(now))) {
      flags.add(FULL_ACCESS);
    }
    if (policy.observes(use.id())) {
      flags.add(OBSERVED);
    }
    suspensions.stream()
        .filter(one -> one.agentId().equals(use.id()))
        .map(one -> one.actorId() == null ? "suspended" : "partly suspended")
        .distinct()
        .forEach(flags::add);
    return flags;
  }

  static DomContent flag(String flag) {
    return span(flag)
        .withClasses(
            "badge",
            switch (flag) {
              case FULL_ACCESS -> "o-blocked";
              case OBSERVED -> "o-observed";
              default -> "o-unknown";
            });
  }

  Page show(WebRequest request, Operator operator) {
    String id = request.parameter("id");
    Policy policy = withGrants.get();
    AgentSpec agent = policy.agent(id);
    CallQuery calls = CallQuery.ALL.with(Facet.AGENT, id);
    List<Suspension> suspensions = operations.suspensions();
    var suspension = new SuspensionView(id, suspensions, operator);
    if (agent == null) {
      return operations.hasCalled(id)
          ? Page.of(
              id,
              "The configuration does not declare this agent.",
              suspension.banners(),
              p(a("Its calls").withHref(CallFilter.address(calls))),
              suspension.form())
          : Page.missing(
              "No such agent", "The configuration does not declare it, and it has made no call.");
    }
    Instant now = clock.instant();
    Usage usage = operations.audit().history().usage(null, null, ProgressListener.NONE);
    AgentUse use = AgentUse.of(policy, List.of(agent), usage).getFirst();
    var limits = new LimitView(operations, id, now);
    return Page.of(
        id,
        settings(agent),
        suspension.banners(),
        div(
                div(each(flags(use, policy, suspensions, now), AgentPage::flag)),
                Chart.legend(
                    use.outcomes(),
                    outcome -> CallFilter.address(calls.with(Facet.OUTCOME, outcome))))
            .withClass("apart"),
        div(
                Html.card(
                    "Holds",
                    use.held().isEmpty()
                        ? Html.empty("Holds no rule.")
                        : Html.grid(
                                List.of("Rule", "Calls"),
                                use.held().stream()
                                    .sorted(Comparator.comparing(held -> !held.holdsAt(now)))
                                    .map(held -> held(held, calls, limits, now)))
                            .withClass("counts")),
                Html.card(
                    "Needed",
                    use.needs().isEmpty()
                        ? Html.empty("Has needed nothing yet.")
                        : Html.grid(
                                List.of("Capability, and what the rules said", "Calls"),
                                use.needs().stream().map(need -> needed(need, calls)))
                            .withClass("counts")))
            .withClass("beside"),
        suspension.form());
  }

  WebResponse suspendOrResume(WebRequest request, Operator operator, OperatorChoice choice) {
    String id = request.parameter("id");
    String actor = Paging.given(request, SuspensionView.ACTOR).get(SuspensionView.ACTOR);
    if (choice.yes()) {
      operations.suspend(operator, id, actor, choice.why());
    } else {
      operations.resume(operator, id, actor, choice.why());
    }
    return PageLayout.redirect(MenuSection.AGENTS.item(id));
  }

  private static String settings(AgentSpec agent) {
    return "What it holds today, beside what its calls needed."
        + (agent.roles().isEmpty() ? "" : " Its roles: " + String.join(", ", agent.roles()) + ".")
        + (agent.otherwiseAsk() ? " What no rule matches goes to a person." : "")
        + (agent.hasSessions()
            ? " After untrusted text, a doubtful call "
                + (agent.afterUntrusted() == Verdict.ASK ? "goes to a person." : "is blocked.")
            : "");
  }

  private static DomContent held(
      AgentUse.RuleWithCount held, CallQuery calls, LimitView limits, Instant now) {
    RuleSpec rule = held.rule().spec();
    boolean holds = held.holdsAt(now);
    DomContent verdict =
        holds
            ? Html.badge(rule.verdict().code())
            : span(rule.verdict().code()
                    + (held.rule().here() ? ", expired" : ", not in this environment"))
                .withClass("badge o-dry_run");
    return Html.row(
        each(
            verdict,
            holds ? Html.exact(rule.cap()) : del(Html.exact(rule.cap())),
            Html.remark(
                Html.plain(
                    Stream.concat(
                            Stream.of(rule.origin().withoutFolder().toString()),
                            rule.terms().stream()
                                .filter(term -> !holds || !term.startsWith("limit ")))
                        .collect(Collectors.joining(" · ")))),
            holds ? each(rule.limits(), limit -> limits.html(held.rule(), limit)) : each()),
        held.calls() == 0 && rule.verdict() != Verdict.DENY
            ? Html.quiet("unused")
            : Html.count(held.calls(), calls.with(Facet.RULE, held.search())));
  }

  private static DomContent needed(Usage.Needs need, CallQuery calls) {
    String resources =
        need.least().equals(need.greatest())
            ? need.least()
            : need.least() + " … " + need.greatest();
    return Html.row(
        each(
            Html.badge(need.verdict()),
            a(Html.exact(need.name()))
                .withHref(CallFilter.address(calls.with(Facet.CAPABILITY, need.name()))),
            Html.remark(
                Html.plain((need.reason() == null ? "" : need.reason() + " · ") + resources))),
        text(Html.number(need.count())));
  }
}
