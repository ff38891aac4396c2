package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Agent;
import dev.capstile.Harness;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import java.util.EnumSet;
import org.junit.jupiter.api.Test;

class ContractTest extends HarnessFixture {

  @Test
  void theToolGetsEveryFieldThoughTheCallerSentNone() {
    harness(pay(call -> "paid")).runTool(CLERK, call("pay", "shop"));

    assertThat(reached.getFirst().fields())
        .containsOnlyKeys(EnumSet.complementOf(EnumSet.of(Field.DOCUMENT_ID)))
        .containsEntry(Field.ACTOR_ID, System.getProperty("user.name"))
        .containsEntry(Field.WORKSPACE_ID, "default");
  }

  @Test
  void aStrictAgentsWriteFailsFastNamingAllThatIsMissing() {
    Harness harness = builder(clerk().strictContract(), lookUp(), pay(call -> "paid")).build();

    Outcome outcome = harness.runTool(CLERK, call("pay", "shop"));

    assertThat(assertBlocked(outcome, Reason.MISSING_FIELDS).missing())
        .containsExactly("actorId", "workspaceId", "idempotencyKey");
    assertThat(harness.runTool(CLERK, call("look-up", "shop"))).isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aCallCannotOverrideWhatItsCallerBinds() {
    Outcome outcome =
        harness(lookUp())
            .runTool(
                CLERK.actingFor("user-1"), call("look-up", "shop").with(Field.ACTOR_ID, "user-2"));

    assertBlocked(outcome, Reason.IDENTITY_MISMATCH);
    assertThat(audit().getFirst().toJson()).contains("\"actorId\":\"user-1\"");
  }

  @Test
  void rulesTrustBoundFieldsAndNotClaimedOnes() {
    Agent agent = Agent.named("clerk").allow("bank.read on account:{call.actorId}");
    Harness harness = builder(agent, lookUp()).build();
    Call call = call("look-up", "user-1");

    assertThat(harness.runTool(CLERK, call.with(Field.ACTOR_ID, "user-1")))
        .isInstanceOf(Outcome.Blocked.class);
    assertThat(harness.runTool(CLERK.actingFor("user-1"), call))
        .isInstanceOf(Outcome.Success.class);
  }

  @Test
  void aFieldCannotCarryALineBreak() {
    Call call = call("look-up", "shop").with(Field.ACTOR_ID, "user-1\r\nx-admin: yes");

    assertBlocked(harness(lookUp()).runTool(CLERK, call), Reason.INVALID_ARGUMENTS);
  }
}
