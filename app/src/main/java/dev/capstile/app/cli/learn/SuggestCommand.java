package dev.capstile.app.cli.learn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.Subcommand;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.insight.suggest.AgentAdvice;
import dev.capstile.insight.suggest.Suggestion;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/**
 * {@code capstile suggest}: the configuration is its result, and the rest goes to standard error.
 */
@Command(
    name = "suggest",
    description = {
      "Print the configuration with each agent's allows narrowed to what it has used.",
      "It adds rules for what observe mode let through, marks them, and turns that mode off. It changes no file."
    },
    footerHeading = "%nExample:%n",
    footer = "  capstile suggest > suggested.yaml && capstile replay suggested.yaml")
public final class SuggestCommand extends Subcommand {
  /** Enough to see what kind of thing was left out; replay counts them all. */
  private static final int MAX_LEFT_OUT = 10;

  @Mixin HistoryOptions calls = new HistoryOptions();

  @Override
  public Integer call() throws IOException {
    Installation installation = config.load();
    var suggestion = new Suggestion(installation.file(), installation.guards());
    calls.forEach(installation, terminal, suggestion::add);
    Suggestion.SuggestedConfig result = suggestion.result();
    if (result.advice().isEmpty()) {
      throw new UsageError(
          "no recorded call was let through, so there is nothing to learn from; 'mode: observe' lets an agent start with no rules");
    }
    // The text is the user's own, and what is added to it has no character that could hide.
    terminal.unescapedOut().write(result.text().getBytes(UTF_8));
    terminal.unescapedOut().flush();
    result.advice().forEach(this::explain);
    return ExitCode.OK;
  }

  private void explain(AgentAdvice advice) {
    terminal.note(
        "%s: learnt from %s. Rules narrowed or dropped: %d. Added for what observe mode let through: %d."
            .formatted(
                advice.agentId(),
                advice.history(),
                advice.narrowed().size(),
                advice.observed().size()));
    list("Left out, as a rule would have given more than was used:", advice.leftOut());
    list("Left out, as these files usually hold secrets:", advice.secretsLeftOut());
    list("Still allowed by your rules, though these files usually hold secrets:", advice.secrets());
    if (!advice.denies().isEmpty()) {
      terminal.note("  Added denies, marked SECRETS, for files such as .env and private keys.");
    }
  }

  private void list(String heading, List<String> caps) {
    if (!caps.isEmpty()) {
      terminal.note("  " + heading);
      caps.stream().limit(MAX_LEFT_OUT).forEach(cap -> terminal.note("    " + cap));
    }
    if (caps.size() > MAX_LEFT_OUT) {
      terminal.note("    and " + (caps.size() - MAX_LEFT_OUT) + " more");
    }
  }
}
