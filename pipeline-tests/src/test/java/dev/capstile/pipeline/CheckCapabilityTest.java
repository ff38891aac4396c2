package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Capability;
import dev.capstile.CapabilityCheck;
import dev.capstile.Harness;
import dev.capstile.Rule;
import dev.capstile.call.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class CheckCapabilityTest extends HarnessFixture {
  private static final Capability PAY_SHOP = Capability.parse("bank.pay on account:shop");

  private CapabilityCheck check(Agent agent) {
    return builder(agent).environment("dev").build().checkCapability(CLERK, PAY_SHOP);
  }

  @Test
  void answersWithoutRecording() {
    assertThat(check(clerk()).allowed()).isTrue();
    assertThat(check(Agent.named("clerk")).message())
        .isEqualTo("clerk lacks bank.pay on account:shop");
    assertThat(check(clerk().ask("bank.pay")))
        .matches(decision -> decision.needsApproval() && !decision.allowed());
    assertThat(audit()).isEmpty();
  }

  @Test
  void everyTermOfARuleCounts() {
    Agent agent = Agent.named("clerk");
    Rule rule = Rule.of("bank.pay on account:*");

    assertThat(check(agent.allow(rule.except("account:shop"))).reason())
        .isEqualTo(Reason.OUT_OF_SCOPE);
    assertThat(check(agent.allow(rule.expiresAt(Instant.EPOCH))).reason())
        .isEqualTo(Reason.EXPIRED);
    assertThat(check(agent.allow(rule.inEnvironments("prod"))).reason())
        .isEqualTo(Reason.WRONG_ENVIRONMENT);
    assertThat(check(agent.allow(rule.when("args.amount < 10"))).reason())
        .isEqualTo(Reason.CONDITION_FAILED);
  }

  @Test
  void neverSaysAllowedWhereArgumentsCouldStillBlock() {
    Agent agent = clerk().deny(Rule.of("bank.pay").when("has(args.abroad)"));

    assertThat(check(agent).allowed()).isFalse();
  }

  @Test
  void agentsOfAFileAndOfTheProgramShareItsDenies() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("capstile.yaml"),
            """
            version: 1
            deny: [bank.pay on account:shop]
            agents:
              auditor:
                allow: [bank.read]
            """);

    Harness harness = builder(clerk()).configuration(file).build();

    assertThat(harness.checkCapability(CLERK, PAY_SHOP).reason()).isEqualTo(Reason.DENIED_BY_RULE);
    assertThat(
            harness
                .checkCapability(Caller.agent("auditor"), Capability.parse("bank.read"))
                .allowed())
        .isTrue();
  }
}
