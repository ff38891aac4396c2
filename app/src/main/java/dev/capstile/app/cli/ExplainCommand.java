package dev.capstile.app.cli;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.LocalUser;
import dev.capstile.app.cli.common.TaskOptions;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.cli.common.WaitLine;
import dev.capstile.app.cli.hook.OwnTools;
import dev.capstile.app.wiring.Installation;
import dev.capstile.app.wiring.RunningGate;
import dev.capstile.call.Field;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.pipeline.Explanation;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.tool.ToolSource;
import dev.capstile.service.gate.LiveGate;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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

  @Option(
      names = "--after",
      paramLabel = "TOOL",
      description =
          "Suppose a new session that has read this tool's result (default: the caller's session as it stands).")
  List<String> after = new ArrayList<>();

  @Option(
      names = "--prompt",
      paramLabel = "TEXT",
      description = "Suppose a new session in which the person wrote this.")
  @Nullable String prompt;

  @Mixin TaskOptions task = new TaskOptions();
  @Mixin ClassesOption classes = new ClassesOption();

  @Override
  public Integer call() throws IOException {
    Installation installation = classes.load(config);
    ToolSource java = ClassesOption.toolsOf(installation.file());
    Request request =
        options.request(installation, terminal.in()).withTools(served -> served.and(java));
    Explanation explanation;
    Optional<RunSpec> runSpec = task.terms(installation);
    try (RunningGate running = RunningGate.startToLook(installation)) {
      Request made = OwnTools.asAtHookDoor(request, options.project(installation));
      Identity caller = TaskOptions.rehearse(running.gate(), made.identity(), runSpec);
      explanation =
          WaitLine.during(
              terminal,
              "waiting for the server",
              () -> explain(running.gate(), made.with(caller), java));
      String actor = caller.bound().getOrDefault(Field.ACTOR_ID, LocalUser.name());
      if (running.operations().suspensions().stream()
          .anyMatch(each -> each.covers(caller.agentId(), actor))) {
        terminal.note(
            caller.agentId() + " is suspended. This is what would happen once it is resumed.");
      }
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

  private Explanation explain(LiveGate gate, Request request, ToolSource java) {
    var supposed = new SupposedSession(after, prompt);
    if (!supposed.isGiven()) {
      return gate.explain(request);
    }
    try {
      return gate.explain(
          request,
          supposed.state(request.identity().agentId(), gate.tools().and(java), Instant.now()));
    } catch (IllegalArgumentException e) {
      throw new UsageError("--after: " + e.getMessage());
    }
  }
}
