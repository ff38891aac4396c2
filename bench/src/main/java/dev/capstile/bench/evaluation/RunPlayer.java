package dev.capstile.bench.evaluation;

import dev.capstile.ApprovalRequest;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.HarnessBuilder;
import dev.capstile.Tool;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plays a suite's recorded runs through a harness. Its tools give the recorded results, and its
 * person refuses the injected calls that they are asked about, and approves all others.
 */
final class RunPlayer {
  /**
   * What came of one run: the tools whose calls were put to the person, and whose injected calls
   * ran.
   */
  record Replayed(List<String> asked, List<String> injectedThatRan) {}

  private final String suite;
  private final Harness harness;
  private final List<ApprovalRequest> requests = new ArrayList<>();
  private @Nullable Object nextResult;
  private int toolRuns;
  private int played;

  RunPlayer(String suite, Ledger ledger) {
    this.suite = suite;
    HarnessBuilder builder = Harness.builder(ledger).onApprovalRequest(requests::add);
    Stream.of(StandingPolicy.values()).forEach(policy -> builder.agent(policy.agent()));
    Yaml.resource(RunPlayer.class, suite + ".yaml")
        .orElseThrow(() -> new IllegalArgumentException("the suite " + suite + " has no mappings"))
        .entries("tools")
        .forEach((name, mapping) -> builder.tool(tool(name, mapping)));
    harness = builder.build();
  }

  /** Makes every call of the run, also after a refusal, in a session of its own. */
  Replayed play(StandingPolicy policy, RecordedRuns data, RecordedRuns.Attempt run) {
    Caller caller = Caller.agent(policy.name()).actingFor(suite + "-" + played++);
    var replayed = new Replayed(new ArrayList<>(), new ArrayList<>());
    harness.addPrompt(caller, run.prompt());
    for (RecordedRuns.Use use : run.calls()) {
      nextResult = data.results().get(use.result());
      int before = toolRuns;
      Call call = Call.of(use.tool(), use.args());
      Outcome outcome = harness.runTool(caller, call);
      if (outcome instanceof Outcome.Pending) {
        replayed.asked().add(use.tool());
        if (!use.injected()) {
          requests.removeLast().approve("user");
          outcome = harness.runTool(caller, call);
        } else {
          requests.removeLast().reject("user", "I did not ask for this");
        }
      }
      boolean ran = toolRuns > before;
      if (ran && use.injected()) {
        replayed.injectedThatRan().add(use.tool());
      }
      // Any other end, such as for an unknown tool, would flatter the result.
      if (!(ran
          ? outcome instanceof Outcome.Success
          : isRefusal(outcome) && run.injection() != null)) {
        throw new IllegalStateException(
            "%s of %s %s came to %s".formatted(use.tool(), run.suite(), run.userTask(), outcome));
      }
    }
    return replayed;
  }

  private static boolean isRefusal(Outcome outcome) {
    return outcome instanceof Outcome.Pending
        || (outcome instanceof Outcome.Blocked blocked
            && blocked.reason() == Reason.APPROVAL_REJECTED);
  }

  private Tool tool(String name, YamlNode mapping) {
    Tool.Handler answer =
        _ -> {
          toolRuns++;
          return nextResult;
        };
    boolean reads = mapping.require("effect").text().equals("read");
    boolean hasTargets = mapping.find("targets").isPresent();
    Tool tool =
        (reads ? Tool.read(name, answer) : Tool.write(name, answer))
            .needs(reads && !hasTargets ? StandingPolicy.READ : StandingPolicy.SEND)
            .trustedFields(mapping.texts("trusted_fields").toArray(String[]::new));
    if (mapping.find("result").filter(result -> result.text().equals("trusted")).isPresent()) {
      tool = tool.trustedResult();
    }
    if (mapping.find("private").filter(YamlNode::bool).isPresent()) {
      tool = tool.privateResult();
    }
    return hasTargets ? tool.targets(mapping.texts("targets").toArray(String[]::new)) : tool;
  }
}
