package dev.capstile.pipeline;

import static dev.capstile.internal.mapping.Effect.READ;
import static dev.capstile.pipeline.HarnessFixture.call;
import static dev.capstile.pipeline.HarnessFixture.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.approvals.ApprovalSettings;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.mapping.Mapping;
import dev.capstile.internal.mapping.MappingBuilder;
import dev.capstile.internal.mapping.NeedSpec;
import dev.capstile.internal.mapping.RetrySettings;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.pipeline.Pipeline;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.file.OwnFiles;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.tool.GatedTool;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.internal.tool.ToolRunner;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.internal.writes.Leases;
import dev.capstile.internal.writes.WriteSettings;
import dev.capstile.ledger.ManualClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A caller that means five things to happen once each, on a ledger that may fail, and what it and
 * the tools saw. Each thing has an account of its own, so a second effect shows as a repeated one.
 */
final class FaultScript {
  /** The outcomes of {@link #play} on a sound ledger. */
  static final List<String> UNDISTURBED =
      List.of(
          "success",
          "replayed",
          "success",
          "replayed",
          "success",
          "replayed",
          "unknown",
          "unknown",
          "success");

  private record Effect(String account, boolean hadIntent) {}

  private record Answer(String account, Outcome outcome) {}

  private final ManualClock clock;

  private final List<Effect> effects = new ArrayList<>();
  private final List<Answer> answers = new ArrayList<>();
  private boolean keylessWasHeard;

  FaultScript(ManualClock clock) {
    this.clock = clock;
  }

  /** Makes every call and its retry, as a new process. A second play retries the first. */
  List<String> play(Store store) {
    int start = answers.size();
    Pipeline pipeline = pipeline(store);
    Call keyed = call("pay", "keyed").withKey("k1");
    send(pipeline, keyed, true);
    send(pipeline, keyed, true);
    if (!keylessWasHeard) {
      send(pipeline, call("pay", "keyless"), false);
      Outcome retry = send(pipeline, call("pay", "keyless"), true);
      keylessWasHeard = resultOf(retry).isPresent();
    }
    send(pipeline, call("refund", "deduped").withKey("k2"), true);
    send(pipeline, call("refund", "deduped").withKey("k3"), true);
    Call lost = call("pay", "lost").withKey("k4");
    send(pipeline, lost, true);
    send(pipeline, lost, true);
    send(pipeline, call("look-up", "read"), true);
    return answers.stream().skip(start).map(answer -> answer.outcome().code()).toList();
  }

  /** Holds all that was seen against a ledger that works again, after a last {@link #play}. */
  void assertInvariants(Store store) {
    List<String> changed = effects.stream().map(Effect::account).toList();
    assertThat(changed).as("no write has two effects").doesNotHaveDuplicates();
    assertThat(effects).as("no effect lacks an intent").allMatch(Effect::hadIntent);

    Map<String, String> audited = new HashMap<>();
    store.forEachCall(call -> audited.put(call.callId(), call.outcome()));
    assertThat(audited).as("no call is left running").doesNotContainValue("running");
    for (Answer answer : answers) {
      Outcome outcome = answer.outcome();
      switch (outcome) {
        case Outcome.Blocked blocked ->
            assertThat(blocked.reason()).isEqualTo(Reason.STORE_UNAVAILABLE);
        case Outcome.Unknown unknown ->
            assertThat(audited.get(unknown.callId())).isIn("unknown", "success");
        default -> {
          assertThat(audited)
              .as("no acknowledged write or released read is missing")
              .containsEntry(outcome.callId(), outcome.code());
          assertThat(resultOf(outcome)).contains(answer.account());
          if (!answer.account().equals("read")) {
            assertThat(changed).as("no acknowledged write is lost").contains(answer.account());
          }
        }
      }
    }
    assertThat(store.findTampering()).as("the chain verifies").isEmpty();
  }

  private Pipeline pipeline(Store store) {
    ToolRunner write =
        invocation -> {
          Call call = invocation.call();
          String account = accountOf(call);
          // Read through another connection, which sees only what is committed.
          boolean hadIntent = store.audit().call(call.get(Field.TOOL_CALL_ID)).isPresent();
          effects.add(new Effect(account, hadIntent));
          if (account.equals("lost")) {
            throw new IOException("the line dropped after the write");
          }
          return new ToolReply.Done(account);
        };
    var dedupe = new RetrySettings.Dedupe(List.of("account"), Duration.ofDays(1));
    List<GatedTool> tools =
        List.of(
            tool("pay", mapping -> {}, write),
            tool("refund", mapping -> mapping.dedupe(dedupe), write),
            tool(
                "look-up",
                mapping -> mapping.effect(READ),
                invocation -> new ToolReply.Done(accountOf(invocation.call()))));
    var rule = RuleSpec.of(Verdict.ALLOW, "bank.* on account:*", Origin.CODE);
    var clerk = new AgentSpec("clerk", List.of(), List.of(rule), false, Origin.CODE);
    Policy policy =
        Policy.compile(new PolicySpec(null, Path.of("/"), List.of(), Map.of(), List.of(clerk)));
    var config =
        new ConfigSnapshot(
            policy,
            ToolSource.of(tools),
            OwnFiles.of(List.of()),
            null,
            WriteSettings.DEFAULT,
            ApprovalSettings.DEFAULT);
    // Its own clock stands still, so that upkeep runs once and calls find lapsed leases too.
    return new Pipeline(store, Clock.fixed(clock.instant(), ZoneOffset.UTC), () -> config);
  }

  private static GatedTool tool(String name, Consumer<MappingBuilder> terms, ToolRunner runner) {
    var mapping =
        Mapping.builder("", name)
            .need(new NeedSpec("bank.use on account:{account}", null, false, Origin.CODE));
    terms.accept(mapping);
    return new GatedTool(name, name, Map.of(), mapping.build(), false, runner);
  }

  private Outcome send(Pipeline pipeline, Call call, boolean heard) {
    // Whatever a fault left behind has lapsed by the next call, so none has to wait.
    clock.advance(Leases.LENGTH.plusSeconds(1));
    var receipt = new DeliveryReceipt();
    Outcome outcome = pipeline.run(request(call, receipt)).outcome();
    if (heard) {
      receipt.deliver();
    } else {
      receipt.abandon();
    }
    answers.add(new Answer(accountOf(call), outcome));
    return outcome;
  }

  private static String accountOf(Call call) {
    return (String) call.args().get("account");
  }

  private static Optional<Object> resultOf(Outcome outcome) {
    return switch (outcome) {
      case Outcome.Success success -> Optional.ofNullable(success.result());
      case Outcome.Replayed replayed -> Optional.ofNullable(replayed.result());
      default -> Optional.empty();
    };
  }
}
