package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Agent;
import dev.capstile.Harness;
import dev.capstile.Rule;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.service.gate.Gate;
import java.util.Map;

/** A gate whose clerk has the rules that a test gives it. */
abstract class LimitsFixture extends HarnessFixture {
  /** A new process whose clerk is allowed these rules, written in YAML. */
  Gate allowing(String... rules) {
    policy = "agents: {clerk: {allow: [" + String.join(", ", rules) + "]}}";
    return gate(invocation -> new ToolReply.Done("paid"));
  }

  Gate limitedTo(String limit) {
    return allowing("{cap: bank.pay on account:*, limit: " + limit + "}");
  }

  Harness harness(String limit, Tool... tools) {
    return builder(Agent.named("clerk").allow(Rule.of("bank.* on account:*").limit(limit)), tools)
        .build();
  }

  static Call pay(Object amount) {
    return Call.of("pay", Map.of("account", "shop", "amount", amount));
  }

  static Outcome send(Gate gate, Identity identity, Call call) {
    var receipt = new DeliveryReceipt();
    Outcome outcome = gate.run(Request.of(Door.MCP, identity, call).with(receipt)).outcome();
    receipt.deliver();
    return outcome;
  }

  static void assertRan(Outcome outcome) {
    assertThat(outcome).isInstanceOf(Outcome.Success.class);
  }

  /** Returns the message. */
  static String assertFull(Outcome outcome) {
    return assertBlocked(outcome, Reason.LIMIT_REACHED).message();
  }
}
