package dev.capstile.app.cli.audit;

import static java.util.Objects.requireNonNull;

import dev.capstile.app.cli.common.ConfigOption;
import dev.capstile.app.cli.common.DataCommand;
import dev.capstile.app.cli.common.ExitCode;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.app.cli.common.UsageError;
import dev.capstile.internal.operations.AuditStream;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditPages;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.text.NameList;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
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
      names = "--all",
      description =
          "List events and every outcome of each call together. With --json, each line has a cursor.")
  boolean all;

  @Option(
      names = "--after",
      paramLabel = "CURSOR",
      description = "As --all, going on after the line that had this cursor.")
  @Nullable String after;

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
    if (all || after != null) {
      printAll(new AuditStream(audit, filter));
    } else if (events) {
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

  private void printAll(AuditStream stream) {
    if (events || (after != null && last != null)) {
      throw new UsageError(
          events ? "--events does not go with --all or --after" : "give either --after or --last");
    }
    if (last != null) {
      stream.skipToLast(last);
    } else if (after != null) {
      String cursor = after;
      UsageError.ifInvalid(() -> stream.resumeAfter(cursor));
    }
    print(() -> UsageError.ifInvalid(() -> stream.next(AuditPages.PAGE_SIZE)), RowFormat.ALL);
  }

  private <T> void print(AuditPages<T> listing, RowFormat<T> layout) {
    var next = new AtomicReference<>(last == null ? AuditCursor.START : listing.beforeLast(last));
    print(
        () -> {
          AuditPages.Page<T> page = listing.page(requireNonNull(next.get()), AuditPages.PAGE_SIZE);
          next.set(page.next());
          return page.rows();
        },
        layout);
  }

  private <T> void print(Supplier<List<T>> pages, RowFormat<T> layout) {
    var table = new TextTable(layout.headings().toArray(String[]::new));
    boolean printed = false;
    List<T> rows;
    do {
      rows = pages.get();
      if (json.enabled()) {
        rows.forEach(row -> terminal.println(layout.json().apply(row)));
      } else if (!rows.isEmpty()) {
        rows.forEach(row -> table.row(layout.cells().apply(row).toArray(String[]::new)));
        terminal.print(table);
        printed = true;
      }
      terminal.flush();
    } while (rows.size() == AuditPages.PAGE_SIZE || (follow && pause()));
    if (!printed && !json.enabled()) {
      terminal.note(events ? "No events found." : "No calls found.");
      noteIfUnknownAgent();
    }
  }

  /** No error, since an agent may be declared in Java, or may have been taken out of the file. */
  private void noteIfUnknownAgent() {
    String agent = filters.agent;
    if (agent != null) {
      List<String> known = config.load().agentIds();
      if (!known.isEmpty() && !known.contains(agent)) {
        terminal.note(
            "'%s' is not among the agents: %s".formatted(agent, NameList.nearest(agent, known)));
      }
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
