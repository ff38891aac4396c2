package dev.capstile.app.cli.report;

import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.ProgressLine;
import dev.capstile.app.cli.common.TimeOptions;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.insight.report.Report;
import dev.capstile.internal.grants.LiveGrants;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.text.NameList;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code capstile report}. */
@Command(
    name = "report",
    description = "Say what the recorded calls show about the policy, and what to do about it.",
    footerHeading = "%nExample:%n",
    footer = "  capstile report --since 7d --agent support")
public final class ReportCommand extends DataCommand {
  @Option(names = "--agent", paramLabel = "AGENT", description = "Only what concerns this agent.")
  @Nullable String agent;

  @Mixin TimeOptions times = new TimeOptions();

  @Option(names = "--csv", description = "Print CSV, in which no cell can become a formula.")
  boolean csv;

  @Override
  public Integer call() {
    if (csv && json.enabled()) {
      throw new UsageError("give --csv or --json, not both");
    }
    Instant now = Instant.now();
    TimeOptions.Period period = times.period(now);
    var selection =
        new Report.Selection(UsageError.ifBlank("--agent", agent), period.since(), period.until());
    Installation installation = config.load();
    Policy policy =
        new LiveGrants(installation.ledger().grants(), Clock.systemUTC())
            .addTo(installation.policy());
    Report report;
    try (var progress = new ProgressLine(terminal, "reading")) {
      report = Report.of(installation.ledger().audit().history(), policy, selection, now, progress);
    }
    // An agent that was taken out of the file still has its history.
    if (agent != null && policy.agent(agent) == null && report.calls() == 0) {
      throw new UsageError(
          "'%s' made no call and is not among the agents: %s"
              .formatted(agent, NameList.nearest(agent, installation.agentIds())));
    }
    var view = new ReportView(terminal, report);
    if (json.enabled()) {
      view.printJson();
    } else if (csv) {
      view.printCsv();
    } else {
      view.printTables();
    }
    return ExitCode.OK;
  }
}
