package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.mapping.ArgumentNames;
import dev.capstile.internal.mapping.CallerVerdicts;
import dev.capstile.internal.mapping.FolderCheck;
import dev.capstile.internal.mapping.ResolvedNeeds;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.LimitedRule;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.scope.url.PrivateAddresses;
import dev.capstile.internal.text.Escapes;
import java.net.InetAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The step that asks the policy: the agent holds all that the call needs, and so does its run. */
public final class CapabilityStep {
  private CapabilityStep() {}

  /** Lets the call in, or stops it with what is lacking. */
  static AuthorizedCall check(ValidatedCall call, Instant now) throws CallStopped {
    ReceivedCall received = call.received();
    ResolvedNeeds resolved = call.resolved();
    Call forTool = received.call().withTarget(received.call().toolName(), resolved.args());
    CallFacts facts = CallFacts.of(forTool, received.identity().bindings(), now);
    CallState state = CallState.of(received, call.tool(), resolved.effect());
    try {
      var folders = new FolderCheck(verdicts(received, facts));
      Decision decision = decideWithReachedFiles(call, facts, folders);
      state =
          new CallState(
              received,
              call.tool(),
              resolved.effect(),
              decision.rulings(),
              PolicyDetail.of(call, decision, facts));
      refuseIfDenied(decision, folders.advice());
      refuseLookalikeArguments(call, decision, facts);
      if (!resolved.listings().isEmpty()) {
        resolved = listings(call, facts).withExclusions(decision.verdict());
      }
      return new AuthorizedCall(
          state, call.tool(), resolved, decision, facts.conditions(), null, null);
    } catch (Refusal refusal) {
      throw new CallStopped(state, refusal);
    }
  }

  /** Decides the call's needs, and with them any restricted file that it reaches or would list. */
  private static Decision decideWithReachedFiles(
      ValidatedCall call, CallFacts facts, FolderCheck folders) throws Refusal {
    ConfigSnapshot config = call.received().config();
    Identity caller = call.received().identity();
    List<Need> own = atAddresses(call.resolved().needs(), call.tool().runner().addresses());
    Decision decision = decide(config, caller, own, facts);
    if (decision.verdict() == Verdict.DENY) {
      return decision;
    }
    List<Need> reached =
        call.tool()
            .mapping()
            .reaches()
            .restricted(
                call.received().call(),
                call.resolved(),
                caller.bindings().folder(),
                verdicts(call.received(), facts));
    List<Need> mentioned =
        MentionedNeeds.stopped(
            call.resolved().mentioned(), config.policy(), caller.agentId(), facts);
    List<Need> inFolders = folders.restricted(call.resolved().walkedFolders());
    if (reached.isEmpty()
        && mentioned.isEmpty()
        && inFolders.isEmpty()
        && call.resolved().listings().isEmpty()) {
      return decision;
    }
    List<Need> needs = new ArrayList<>(own);
    needs.addAll(reached);
    needs.addAll(mentioned);
    needs.addAll(inFolders);
    needs.addAll(listings(call, facts).denied());
    return applyRules(config, caller, needs, facts);
  }

  /** A name that leads to a private address is held to the same rule as that address. */
  private static List<Need> atAddresses(List<Need> needs, List<InetAddress> addresses)
      throws Refusal {
    if (addresses.stream().noneMatch(PrivateAddresses::isPrivate)) {
      return needs;
    }
    if (needs.stream()
        .flatMap(need -> need.host().stream())
        .anyMatch(host -> PrivateAddresses.isNameOfLinkLocal(host, addresses))) {
      throw new Refusal(
          Reason.OUT_OF_SCOPE,
          "it leads to a link-local address, which a rule must name by number");
    }
    return needs.stream().map(Need::toPrivateHost).toList();
  }

  private static CallerVerdicts verdicts(ReceivedCall call, CallFacts facts) {
    return new CallerVerdicts(call.config().policy(), call.identity().agentId(), facts);
  }

  private static ListingFilter listings(ValidatedCall call, CallFacts facts) {
    ReceivedCall received = call.received();
    return new ListingFilter(
        call.resolved(),
        needs -> applyRules(received.config(), received.identity(), needs, facts).verdict());
  }

  /** The mapping has checked the names that it reads. These are the ones that the rules read. */
  private static void refuseLookalikeArguments(
      ValidatedCall call, Decision decision, CallFacts facts) throws Refusal {
    List<List<String>> read = new ArrayList<>(facts.argumentPaths());
    for (LimitedRule match : decision.limited()) {
      match.rule().limits().forEach(limit -> read.addAll(limit.argumentPaths()));
    }
    if (!read.isEmpty()) {
      ArgumentNames.check(call.resolved().args(), read, call.tool().inputSchema());
    }
  }

  /**
   * What the agent's rules, and then each run from the root down, say. An expired run is refused.
   */
  public static Decision decide(
      ConfigSnapshot config, Identity caller, List<Need> needs, CallFacts facts) throws Refusal {
    IdentityStep.requireLiveRun(caller, facts.now());
    return applyRules(config, caller, needs, facts);
  }

  static Decision applyRules(
      ConfigSnapshot config, Identity caller, List<Need> needs, CallFacts facts) {
    Decision agents = config.policy().decide(caller.agentId(), needs, facts);
    ActiveRun run = caller.run();
    return run == null ? agents : run.narrow(config.policy(), agents, facts);
  }

  /** Turns a denial into the refusal that the caller gets. */
  static void refuseIfDenied(Decision decision) throws Refusal {
    refuseIfDenied(decision, "");
  }

  private static void refuseIfDenied(Decision decision, String advice) throws Refusal {
    if (decision.verdict() == Verdict.DENY) {
      // It may name a file that was found on the disk, and anyone may have chosen that name.
      String message = Escapes.line(requireNonNull(decision.message()));
      throw new Refusal(
          requireNonNull(decision.reason()), advice.isEmpty() ? message : message + ". " + advice);
    }
  }
}
