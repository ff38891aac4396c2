package dev.capstile.pipeline;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Tool;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;

/** What the tests of shell lines share: a gate with a shell tool, and dry runs by the agent a. */
final class ShellGate {
  private ShellGate() {}

  static Harness of(Ledger ledger, Path configuration) {
    Tool shell =
        Tool.write("shell", call -> "ran")
            .needs("shell.run on command:{line}", "fs.read on file:{+folder}");
    return Harness.builder(ledger).configuration(configuration).tool(shell).build();
  }

  static Outcome dryRun(Harness gate, String line, Path folder) {
    Call call = Call.of("shell", Map.of("line", line, "folder", folder.toString()));
    return gate.runTool(Caller.agent("a"), call.withDryRun(true));
  }

  /** {@code expected} is pass, ask or a reason, for each of the lines. */
  static void expect(String expected, String lines, Function<String, Outcome> send) {
    assertSoftly(
        softly ->
            lines
                .lines()
                .forEach(
                    line ->
                        softly.assertThat(result(send.apply(line))).as(line).isEqualTo(expected)));
  }

  static String result(Outcome outcome) {
    if (outcome instanceof Outcome.DryRun dryRun) {
      return dryRun.needsApproval() ? "ask" : "pass";
    }
    return ((Outcome.Blocked) outcome).reason().code();
  }
}
