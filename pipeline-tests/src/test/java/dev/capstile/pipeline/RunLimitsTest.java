package dev.capstile.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Rule;
import dev.capstile.Task;
import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.run.RunSpec;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RunLimitsTest extends LimitsFixture {
  private static final Task HELP = Task.named("help").requires("bank.pay on account:shop");

  private static Task paying(String limit) {
    return Task.named("pay-up")
        .requires(Rule.of("bank.pay on account:{account}").limit(limit))
        .with("account", "shop");
  }

  private static Caller start(Harness harness, Caller caller, Task task) {
    return harness.startRun(caller, task, Duration.ofHours(1)).caller();
  }

  @Test
  void aTasksWindowSpansItsRunsWhateverTheirParameters() {
    Harness harness = harness(pay(call -> "paid"));
    Task task = paying("1 per day");

    assertRan(harness.runTool(start(harness, CLERK, task), pay(1)));

    Caller next = start(harness, CLERK, task.with("account", "shop2"));
    assertThat(assertFull(harness.runTool(next, call("pay", "shop2")))).contains("task pay-up");
    assertRan(harness.runTool(CLERK, pay(2)));
  }

  @Test
  void aSubRunChargesItsAncestors() {
    Harness harness = harness(pay(call -> "paid"));
    Caller parent = start(harness, CLERK, paying("1 per run"));

    assertRan(harness.runTool(start(harness, start(harness, parent, HELP), HELP), pay(1)));

    assertFull(harness.runTool(parent, pay(2)));
    assertFull(harness.runTool(start(harness, parent, HELP), pay(3)));
    assertRan(harness.runTool(start(harness, CLERK, paying("1 per run")), pay(4)));
  }

  @Test
  void anAgentsLimitPerRunCountsAgainstTheRoot() {
    Harness harness = harness("1 per run", pay(call -> "paid"));
    Caller root = start(harness, CLERK, HELP);

    assertRan(harness.runTool(start(harness, root, HELP), pay(1)));

    assertFull(harness.runTool(start(harness, root, HELP), pay(2)));
    assertRan(harness.runTool(start(harness, CLERK, HELP), pay(3)));
  }

  @Test
  void aRunsStoredTermsKeepTheirLimits() {
    policy =
        "tasks: {t: {required_caps: [{cap: bank.pay, limit: [500 of amount per 10m for each actor, 2 per run]}]}}";
    Policy compiled =
        Policy.compile(ConfigurationFile.load(configuration(), name -> null).policy());

    RunSpec read = RunSpec.decode(RunSpec.ofTask(compiled, "t", Map.of()).encode());

    assertThat(read.caps().getFirst().limits())
        .hasToString("[500 of amount per 10 minutes for each actor, 2 per run]");
  }
}
