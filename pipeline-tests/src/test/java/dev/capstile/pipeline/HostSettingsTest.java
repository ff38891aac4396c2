package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.capstile.Agent;
import dev.capstile.Harness;
import dev.capstile.HarnessBuilder;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.call.Reason;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

/** What a Java host can say about exceptions and pending calls, and edits of its file. */
class HostSettingsTest extends HarnessFixture {
  @Test
  void anExceptionThatMeansNothingHappenedLeavesTheOrderToItsOwner() {
    Tool refund =
        pay(call ->
                switch (call.get(Field.ACTOR_ID)) {
                  case "eve" -> throw new SecurityException("not eve's order");
                  case "bob" -> throw new IllegalStateException(new SecurityException());
                  default -> "paid";
                })
            .dedupe(Duration.ofDays(1), "account");
    Harness harness =
        builder(clerk(), refund).noEffectWhen(SecurityException.class::isInstance).build();

    assertThat(harness.runTool(CLERK.actingFor("eve"), call("pay", "shop")))
        .isInstanceOfSatisfying(
            Outcome.Failure.class,
            it -> assertThat(it.message()).contains("changed nothing").doesNotContain("eve"));
    assertThat(harness.runTool(CLERK.actingFor("ann"), call("pay", "shop")))
        .isInstanceOf(Outcome.Success.class);
    assertThat(harness.runTool(CLERK.actingFor("bob"), call("pay", "shop2")))
        .isInstanceOf(Outcome.Unknown.class);
  }

  @Test
  void aResultThatCannotBeWrittenIsNeverTakenForNoEffect() {
    Harness harness = builder(clerk(), pay(call -> Double.NaN)).noEffectWhen(e -> true).build();

    assertThat(harness.runTool(CLERK, call("pay", "shop"))).isInstanceOf(Outcome.Unknown.class);
  }

  @Test
  void anExceptionIsLoggedWithItsCausesAndTheCallsIdButNoSecret() {
    Tool broken =
        pay(call -> {
              var cause =
                  new IOException(
                      "refused at https://bank:hunter2@bank.example for shop with 7391-x\nFAKE ENTRY");
              var thrown =
                  new IllegalStateException(
                      "declined 4111 1111 1111 1111, password=swordfish", cause);
              thrown.addSuppressed(new IOException("iban: DE02120300000000202051"));
              throw thrown;
            })
            .recording("account")
            .redacting("iban");
    var log = new StringWriter();
    Logger logger = Logger.getLogger("dev.capstile.internal.pipeline");
    Handler handler =
        new Handler() {
          @Override
          public void publish(LogRecord entry) {
            log.write(entry.getMessage());
            entry.getThrown().printStackTrace(new PrintWriter(log));
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    logger.addHandler(handler);
    Outcome outcome;
    try {
      outcome =
          harness(broken)
              .runTool(CLERK, Call.of("pay", Map.of("account", "shop", "pin", "7391-x")));
    } finally {
      logger.removeHandler(handler);
    }

    // The id is random, and may hold the card's digits.
    assertThat(log.toString().replace(outcome.callId(), "THE_CALL"))
        .contains(
            "THE_CALL",
            "IllegalStateException: declined",
            "Caused by",
            "java.io.IOException: refused at",
            "for shop",
            "Suppressed",
            "HostSettingsTest.java:")
        .doesNotContain("hunter2", "swordfish", "4111", "7391-x", "DE02", "\nFAKE");
  }

  @Test
  void aPendingCallNamesNoCommandAndItsTextCanBeSet() {
    policy = "approvals: {message: 'We look at {tool} as {approvalId}.'}";
    HarnessBuilder builder = builder(Agent.named("clerk").ask("bank.pay"), pay(call -> "paid"));

    assertThat(pending(builder).message()).contains("pay has not run").doesNotContain("capstile");
    Outcome.Pending inFile = pending(builder.configuration(configuration()));
    assertThat(inFile.message()).isEqualTo("We look at pay as " + inFile.approvalId() + ".");
    assertThat(pending(builder.pendingMessage("Please wait.")).message()).isEqualTo("Please wait.");
    assertThatThrownBy(() -> builder.pendingMessage("See {id}"))
        .hasMessageContaining("{approvalId}");
  }

  @Test
  void editsOfTheFileApplyAndWhatTheProgramDeclaredStays() {
    Harness harness =
        Harness.builder(ledger)
            .configuration(configuration())
            .deny("bank.* on account:shop2")
            .tool(lookUp())
            .build();
    assertBlocked(harness.runTool(CLERK, call("look-up", "ann")), Reason.OUT_OF_SCOPE);

    policy = "agents: {clerk: {allow: [bank.* on account:shop*, bank.read on account:ann]}}";
    configuration();

    await().until(() -> harness.runTool(CLERK, call("look-up", "ann")) instanceof Outcome.Success);
    assertBlocked(harness.runTool(CLERK, call("look-up", "shop2")), Reason.DENIED_BY_RULE);
  }

  private static Outcome.Pending pending(HarnessBuilder builder) {
    return (Outcome.Pending) builder.build().runTool(CLERK, call("pay", "shop"));
  }
}
