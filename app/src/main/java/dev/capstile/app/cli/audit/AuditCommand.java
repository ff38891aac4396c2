package dev.capstile.app.cli.audit;

import dev.capstile.app.cli.common.ConfigOption;
import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditPages;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.AuditedCall;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** {@code capstile audit}. */
@Command(
    name = "audit",
    description = "List the recorded calls, oldest first.",
    subcommands = {
      VerifyCommand.class,
      CheckpointCommand.class,
      ExportCommand.class,
      PruneCommand.class
    })
public final class AuditCommand extends DataCommand {
  /** Feels immediate to a person, and each look costs about a millisecond. */
  private static final Duration POLL = Duration.ofMillis(200);

  @Mixin FilterOptions filters = new FilterOptions();

  @Option(names = "--last", paramLabel = "N", description = "Only the last N that match.")
  @Nullable Integer last;

  @Option(names = "--events", description = "List events, such as policy changes, not calls.")
  boolean events;

  @Option(
      names = {"-f", "--follow"},
      description = "Keep running, and print each call once it has its outcome.")
  boolean follow;

  @Override
  public Integer call() {
    if (last != null && last < 0) {
      throw new UsageError("--last must not be negative");
    }
    AuditFilter filter = filters.filter(Instant.now(), events);
    if (follow && AuditedCall.RUNNING.equals(filter.outcome())) {
      throw new UsageError("--follow prints a call once it has ended, so none would be running");
    }
    AuditReader audit = reader(config);
    if (events) {
      print(audit.events(filter), RowFormat.EVENTS);
    } else {
      print(follow ? audit.endedCalls(filter) : audit.calls(filter), RowFormat.CALLS);
    }
    return ExitCode.OK;
  }

  static AuditReader reader(ConfigOption config) {
    return config.load().ledger().audit();
  }

  /** Refuses a listing's options before a subcommand, which would seem to narrow it but not. */
  static void refuseListingOptions(CommandSpec subcommand) {
    for (var option : subcommand.parent().commandLine().getParseResult().matchedOptions()) {
      if (!option.longestName().equals("--config")) {
        throw new UsageError(option.longestName() + " cannot come before " + subcommand.name());
      }
    }
  }

  private <T> void print(AuditPages<T> listing, RowFormat<T> layout) {
    var table = new TextTable(layout.headings().toArray(String[]::new));
    AuditCursor next = last == null ? AuditCursor.START : listing.beforeLast(last);
    boolean printed = false;
    AuditPages.Page<T> page;
    do {
      page = listing.page(next, AuditPages.PAGE_SIZE);
      next = page.next();
      if (json.enabled()) {
        page.rows().forEach(row -> terminal.println(layout.json().apply(row)));
      } else if (!page.rows().isEmpty()) {
        page.rows().forEach(row -> table.row(layout.cells().apply(row).toArray(String[]::new)));
        terminal.print(table);
        printed = true;
      }
      terminal.flush();
    } while (page.rows().size() == AuditPages.PAGE_SIZE || (follow && pause()));
    if (!printed && !json.enabled()) {
      terminal.note(events ? "No events found." : "No calls found.");
    }
  }

  private static boolean pause() {
    try {
      Thread.sleep(POLL);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
