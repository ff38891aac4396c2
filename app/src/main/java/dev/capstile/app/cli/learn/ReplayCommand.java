package dev.capstile.app.cli.learn;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.wiring.Installation;
import dev.capstile.insight.replay.Replay;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.text.NameList;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code capstile replay}. */
@Command(
    name = "replay",
    description = {
      "Show the past decisions that another configuration would change. No tool is run.",
      "Exits 3 if any would change, or else 4 if some cannot be determined."
    },
    footerHeading = "%nExample:%n",
    footer = "  capstile replay suggested.yaml --since 30d")
public final class ReplayCommand extends DataCommand {
  @Parameters(
      paramLabel = "CANDIDATE.yaml",
      description = "The configuration to try, read as if it had replaced the current one.")
  @Nullable Path file;

  @Mixin HistoryOptions calls = new HistoryOptions();

  @Override
  public Integer call() {
    Installation installation = config.load();
    Policy candidate =
        Installation.checkedPolicy(installation.file().replacedBy(requireNonNull(file)));
    List<String> observed = candidate.spec().observedAgents();
    if (!observed.isEmpty()) {
      terminal.note(
          "OBSERVE MODE is on in %s for %s, so a missing rule shows as no change."
              .formatted(file, NameList.of(observed)));
    }
    var replay = new Replay(installation.policy(), candidate, installation.ledger().grants().all());
    calls.forEach(installation, terminal, replay::add);
    var view = new ReplayView(replay);
    if (json.enabled()) {
      terminal.printJson(view.json());
    } else {
      view.print(terminal);
    }
    if (view.changed() > 0) {
      return ExitCode.BLOCKED;
    }
    return view.undetermined() > 0 ? ExitCode.UNSETTLED : ExitCode.OK;
  }
}
