package dev.capstile.app.cli.audit;

import dev.capstile.app.cli.common.TimeOptions;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.call.Field;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditedCall;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that narrow a listing. */
final class FilterOptions {
  @Option(names = "--agent", paramLabel = "AGENT", description = "Only this agent's.")
  @Nullable String agent;

  @Option(names = "--actor", paramLabel = "ID", description = "Only those made for this person.")
  @Nullable String actor;

  @Option(names = "--tool", paramLabel = "NAME", description = "Only calls of this tool.")
  @Nullable String tool;

  @Option(
      names = "--outcome",
      paramLabel = "CODE",
      description = "Only this outcome, such as blocked or unknown.")
  @Nullable String outcome;

  @Option(names = "--run", paramLabel = "ID", description = "Only calls of this run.")
  @Nullable String run;

  @Option(names = "--trace", paramLabel = "ID", description = "Only calls of this trace.")
  @Nullable String trace;

  @Mixin TimeOptions times = new TimeOptions();

  AuditFilter filter(Instant now, boolean forEvents) {
    if (forEvents && Stream.of(tool, outcome, run, trace).anyMatch(Objects::nonNull)) {
      throw new UsageError("--tool, --outcome, --run and --trace do not apply to --events");
    }
    Map<Field, String> fields = new EnumMap<>(Field.class);
    fields.compute(Field.ACTOR_ID, (_, _) -> UsageError.ifBlank("--actor", actor));
    fields.compute(Field.RUN_ID, (_, _) -> UsageError.ifBlank("--run", run));
    fields.compute(Field.TRACE_ID, (_, _) -> UsageError.ifBlank("--trace", trace));
    TimeOptions.Period period = times.period(now);
    return new AuditFilter(
        oneName("--agent", agent),
        oneName("--tool", tool),
        outcomeCode(),
        fields,
        period.since(),
        period.until());
  }

  /** A list or a pattern would match nothing, which looks like an audit with nothing to show. */
  private static @Nullable String oneName(String flag, @Nullable String name) {
    if (name != null && name.matches(".*[,*].*")) {
      throw new UsageError(flag + " takes one whole name, with no comma or *");
    }
    return UsageError.ifBlank(flag, name);
  }

  private @Nullable String outcomeCode() {
    if (outcome == null) {
      return null;
    }
    String code = outcome.strip().toLowerCase(Locale.ROOT).replace('-', '_');
    if (!AuditedCall.OUTCOMES.contains(code)) {
      throw new UsageError("--outcome must be one of " + String.join(", ", AuditedCall.OUTCOMES));
    }
    return code;
  }
}
