package dev.capstile.internal.path;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.need.ArgumentNames;
import dev.capstile.internal.need.Demand;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.Facts;
import dev.capstile.internal.rules.LimitedRule;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.run.Run;
import dev.capstile.internal.store.AuditedCall;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The third step: the agent holds everything that the call needs, and its run leaves it that. */
public final class Capabilities {
  private Capabilities() {}

  /** Lets the call in, or refuses it with what is lacking. */
  public static Cleared check(Complete call, Instant now) throws Refusal {
    Facts facts = facts(call, now);
    Decision decision = decide(call, facts);
    NeedNotes.addTo(call.passage, decision.rulings());
    FactNotes.addTo(call, facts);
    Reason observed = decision.observed();
    call.passage.note(AuditedCall.OBSERVED, observed == null ? null : observed.code());
    refuseIfDenied(decision);
    if (call.demand.listings().isEmpty()) {
      return new Cleared(call, decision, facts.conditions());
    }
    Demand narrowed = listings(call, facts).withExclusions(decision.verdict());
    return new Cleared(
        new Complete(call.passage, call.tool, narrowed), decision, facts.conditions());
  }

  /** The mapping has checked the names that it reads. These are the ones that the rules read. */
  private static void refuseLookalikeArguments(Complete call, Decision decision, Facts facts)
      throws Refusal {
    List<List<String>> read = new ArrayList<>(facts.argumentPaths());
    for (LimitedRule match : decision.limited()) {
      match.rule().limits().forEach(limit -> read.addAll(limit.argumentPaths()));
    }
    if (!read.isEmpty()) {
      ArgumentNames.check(call.demand.args(), read, call.tool.inputSchema());
    }
  }

  /** What the policy says about each of the call's needs. */
  public static Decision decide(Complete call, Instant now) throws Refusal {
    return decide(call, facts(call, now));
  }

  private static Decision decide(Complete call, Facts facts) throws Refusal {
    Decision decision = decideNeeds(call, facts);
    if (decision.verdict() != Verdict.DENY) {
      refuseLookalikeArguments(call, decision, facts);
    }
    return decision;
  }

  private static Decision decideNeeds(Complete call, Facts facts) throws Refusal {
    Setup setup = call.passage.setup();
    Identity caller = call.passage.identity();
    Decision decision = decide(setup, caller, call.demand.needs(), facts);
    if (decision.verdict() == Verdict.DENY) {
      return decision;
    }
    List<Need> reached =
        call.tool
            .mapping()
            .reaches()
            .restricted(
                call.passage.call(),
                call.demand,
                caller.bindings().folder(),
                need -> setup.policy().decide(caller.agentId(), List.of(need), facts).verdict());
    if (reached.isEmpty() && call.demand.listings().isEmpty()) {
      return decision;
    }
    List<Need> needs = new ArrayList<>(call.demand.needs());
    needs.addAll(reached);
    needs.addAll(listings(call, facts).denied());
    return decide(setup, caller, needs, facts);
  }

  private static Listings listings(Complete call, Facts facts) {
    return new Listings(
        call.demand,
        needs -> rule(call.passage.setup(), call.passage.identity(), needs, facts).verdict());
  }

  /**
   * What the agent's rules, and then each run from the root down, say. An expired run is refused.
   */
  public static Decision decide(Setup setup, Identity caller, List<Need> needs, Facts facts)
      throws Refusal {
    Identities.requireLiveRun(caller, facts.now());
    return rule(setup, caller, needs, facts);
  }

  private static Decision rule(Setup setup, Identity caller, List<Need> needs, Facts facts) {
    Decision agents = setup.policy().decide(caller.agentId(), needs, facts);
    Run run = caller.run();
    return run == null ? agents : run.narrow(setup.policy(), agents, facts);
  }

  private static Facts facts(Complete call, Instant now) {
    Call sent = call.passage.call();
    return Facts.of(
        sent.withTarget(sent.toolName(), call.demand.args()),
        call.passage.identity().bindings(),
        now);
  }

  /** Turns a denial into the refusal that the caller gets. */
  public static void refuseIfDenied(Decision decision) throws Refusal {
    if (decision.verdict() == Verdict.DENY) {
      throw new Refusal(requireNonNull(decision.reason()), requireNonNull(decision.message()));
    }
  }
}
