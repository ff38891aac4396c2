package dev.capstile.app.cli;

import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.cli.hook.OwnTools;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.pipeline.Explanation;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.rules.run.PreflightChecker;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.sessions.SessionState;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.GroupNames;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code tests}: a call, and what the policy should say to it.
 *
 * @param runSpec the task in which the call is made, if any
 * @param reason why it should be denied; null if the test does not say
 */
record PolicyTestCase(
    Origin origin,
    String name,
    Request request,
    @Nullable RunSpec runSpec,
    Instant at,
    SupposedSession session,
    Verdict expected,
    @Nullable Reason reason) {

  /** Reads an entry, whose agent and task the policy must have. */
  static PolicyTestCase read(YamlNode test, Policy policy, Instant now) {
    test.allowOnly(
        "name",
        "agent",
        "tool",
        "args",
        "actor",
        "groups",
        "workspace",
        "document",
        "task",
        "params",
        "at",
        "after",
        "prompt",
        "expect",
        "reason");
    String tool = test.require("tool").text();
    Identity caller = caller(test, policy);
    Map<String, @Nullable Object> args = new LinkedHashMap<>();
    test.entries("args").forEach((name, value) -> args.put(name, value.json()));
    Call call = Call.of(tool, args).with(Field.DOCUMENT_ID, text(test, "document"));
    Verdict expected = test.require("expect").oneOf(List.of(Verdict.values()), Verdict::code);
    Reason reason =
        test.find("reason")
            .map(node -> node.oneOf(List.of(Reason.values()), Reason::code))
            .orElse(null);
    if (reason != null && expected != Verdict.DENY) {
      throw test.require("reason").origin().error("only 'expect: deny' has a reason");
    }
    return new PolicyTestCase(
        test.origin(),
        test.find("name").map(YamlNode::text).orElse(caller.agentId() + " calls " + tool),
        Request.of(Door.CLI, caller, call),
        runSpec(test, policy),
        test.find("at").map(YamlNode::instant).orElse(now),
        new SupposedSession(test.texts("after"), text(test, "prompt")),
        expected,
        reason);
  }

  /** Takes the call through the pipeline's checks, as {@code explain} does. */
  TestResult run(ConfigSnapshot snapshot) {
    Request made;
    Identity caller;
    SessionState state;
    try {
      state = session.state(request.identity().agentId(), snapshot.tools(), at);
      made = OwnTools.asAtHookDoor(request, snapshot.policy().spec().base());
      caller = made.identity();
      if (runSpec != null) {
        var checker =
            new PreflightChecker(
                snapshot.policy(),
                snapshot.ownFiles(),
                caller.agentId(),
                caller.bindings(),
                null,
                at);
        caller = TaskOptions.rehearse(caller, runSpec, checker.of(runSpec));
      }
    } catch (Refusal refusal) {
      return new TestResult(
          this, new Explanation(null, List.of(), Verdict.DENY, refusal.toOutcome(""), null));
    } catch (IllegalArgumentException e) {
      throw origin.error(String.valueOf(e.getMessage()));
    }
    return new TestResult(this, Explanation.of(made.with(caller), snapshot, state, at));
  }

  private static Identity caller(YamlNode test, Policy policy) {
    YamlNode agent = test.require("agent");
    try {
      UsageError.ifUnknownAgent(
          agent.text(), policy.spec().agents().stream().map(AgentSpec::id).toList());
    } catch (UsageError e) {
      throw agent.origin().error(String.valueOf(e.getMessage()));
    }
    return Identity.of(agent.text())
        .bind(Field.ACTOR_ID, text(test, "actor"))
        .bind(Field.WORKSPACE_ID, text(test, "workspace"))
        .inGroups(test.find("groups").map(_ -> groups(test)).orElse(null));
  }

  private static List<String> groups(YamlNode test) {
    try {
      return GroupNames.check(test.texts("groups"));
    } catch (IllegalArgumentException e) {
      throw test.require("groups").origin().error(String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable RunSpec runSpec(YamlNode test, Policy policy) {
    if (test.find("task").or(() -> test.find("params")).isEmpty()) {
      return null;
    }
    YamlNode task = test.require("task");
    Map<String, String> params = new LinkedHashMap<>();
    test.entries("params").forEach((name, value) -> params.put(name, value.text()));
    try {
      return RunSpec.ofTask(policy, task.text(), params);
    } catch (IllegalArgumentException e) {
      throw task.origin().error(String.valueOf(e.getMessage()));
    }
  }

  private static @Nullable String text(YamlNode test, String key) {
    String text = test.find(key).map(YamlNode::text).orElse(null);
    if (text != null && text.isBlank()) {
      throw test.require(key).origin().error("'" + key + "' must not be blank");
    }
    return text;
  }
}
