package dev.capstile.app.cli.learn;

import dev.capstile.app.cli.common.ProgressLine;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TimeOptions;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.app.wiring.Installation;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import java.time.Instant;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say which recorded calls a command goes through. */
final class HistoryOptions {
  @Option(names = "--agent", paramLabel = "AGENT", description = "Only this agent's calls.")
  @Nullable String agent;

  @Mixin TimeOptions times = new TimeOptions();

  /** Hands over the calls, oldest first, and holds only a page of them at a time. */
  void forEach(Installation installation, Terminal terminal, Consumer<AuditedCall> reader) {
    if (agent != null) {
      UsageError.ifUnknownAgent(agent, installation.agentIds());
    }
    TimeOptions.Period period = times.period(Instant.now());
    var filter = new AuditFilter(agent, null, null, Map.of(), period.since(), period.until());
    try (var progress = new ProgressLine(terminal, "reading")) {
      installation.ledger().audit().calls(filter).forEach(reader, progress);
    }
  }
}
