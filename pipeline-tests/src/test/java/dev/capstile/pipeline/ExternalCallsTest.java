package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.call.Call;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.pipeline.ExternalCalls;
import dev.capstile.internal.pipeline.Permission;
import dev.capstile.internal.tool.ToolReply;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.LiveGate;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Calls that the gate lets through and someone else carries out. */
class ExternalCallsTest extends HarnessFixture {
  private static final Call PAY = call("pay", "shop").withKey("k");
  private static final Duration DEADLINE = Duration.ofMinutes(10);

  private LiveGate newProcess() {
    return gate(invocation -> new ToolReply.Done("paid"));
  }

  private Permission begin(Call call) {
    return newProcess().begin(request(call, new DeliveryReceipt()), DEADLINE);
  }

  private String granted(Call call) {
    return ((Permission.Granted) begin(call)).callId();
  }

  private void tidyAfter(Duration time) {
    clock.advance(time);
    newProcess().tidy();
    store().journal().run(ledger -> {});
  }

  @Test
  void theAuditSaysAllowedUntilAnyProcessReportsTheResult() {
    String paid = granted(PAY);
    String failed = granted(PAY);
    tidyAfter(DEADLINE.minusSeconds(1));
    assertThat(auditedOutcomes()).containsExactly("allowed", "allowed");

    reopenLedger();
    newProcess().finish(paid, ExternalCalls.Report.SUCCEEDED);
    newProcess().finish(failed, ExternalCalls.Report.FAILED);
    newProcess().finish(failed, ExternalCalls.Report.SUCCEEDED);

    assertThat(auditedOutcomes()).containsExactly("success", "error");
    assertThat(reached).isEmpty();
  }

  @Test
  void withNoReportItEndsAsUnreportedAndBlocksNothing() {
    granted(PAY);

    tidyAfter(DEADLINE.plusSeconds(1));

    assertThat(auditedOutcomes()).containsExactly("unreported");
    assertThat(begin(PAY)).isInstanceOf(Permission.Granted.class);
  }

  @Test
  void aReportCannotSettleAWriteThatTheGateRan() {
    Gate gate = gate(invocation -> new ToolReply.Lost("timed out", null));

    gate.finish(send(gate, PAY).callId(), ExternalCalls.Report.SUCCEEDED);

    assertThat(auditedOutcomes()).containsExactly("unknown");
  }

  @Test
  void rulesApprovalsLimitsAndDryRunsHoldAsForAnyCall() {
    policy =
        "agents: {clerk: {allow: [{cap: 'bank.pay on account:shop', limit: 1 per day}], ask: [bank.pay on account:bar]}}";
    granted(PAY);

    assertThat(
            Stream.of(PAY, call("pay", "other"), call("pay", "bar"), PAY.withDryRun(true))
                .map(call -> ((Permission.Refused) begin(call)).outcome().code()))
        .containsExactly("blocked", "blocked", "pending", "dry_run");
  }
}
