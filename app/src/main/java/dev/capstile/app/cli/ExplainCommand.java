package dev.capstile.app.cli;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.cli.hook.OwnTools;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.Explanation;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.run.RunSpec;
import java.io.IOException;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code capstile explain}: why a call would pass or not. */
@Command(
    name = "explain",
    description = {
      "Say why a call would pass or not, without making it.",
      "Shows each capability that the call needs, the rule that decides it, and what would lift a"
          + " block. Exits 3 if the call would be blocked, 4 if it needs approval, and 1 if its server is down."
    },
    footerHeading = "%nExample:%n",
    footer = "  capstile explain --agent writer fs__read_text_file '{\"path\": \".env\"}'")
final class ExplainCommand extends DataCommand {
  @Mixin CallOptions options = new CallOptions();
  @Mixin TaskOptions task = new TaskOptions();

  @Override
  public Integer call() throws IOException {
    Installation installation = config.load();
    Request request = options.request(installation.agentIds(), terminal.in());
    Explanation explanation;
    Optional<RunSpec> runSpec = task.terms(installation);
    try (RunningGate running = RunningGate.startToLook(installation)) {
      Request made = OwnTools.asAtHookDoor(request, installation.file().folder());
      Identity caller = TaskOptions.rehearse(running.gate(), made.identity(), runSpec);
      explanation = running.gate().explain(made.with(caller));
    } catch (Refusal refusal) {
      return TaskOptions.refused(refusal, terminal, json.enabled());
    }
    var view = new ExplanationView(request, explanation);
    if (json.enabled()) {
      terminal.printJson(view.json());
    } else {
      view.print(terminal);
    }
    return view.exitCode();
  }
}
