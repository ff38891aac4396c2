package dev.capstile.bench.history;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Field;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.AuditReader;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.ProgressListener;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.internal.sql.Sql;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Times the commands as a user runs them, and the console's queries and pages as a warm server
 * does.
 */
@Command(name = "history", description = "Time what reads a large ledger. Run it in the checkout.")
public final class HistoryBenchmark implements Callable<Integer> {
  private static final int WARM_UPS = 5;
  private static final int ROUNDS = 5;
  private static final int PAGE = 50;

  @Option(names = "--calls", split = ",", description = "The sizes (default: 100000,1000000).")
  List<Integer> sizes = List.of(100_000, 1_000_000);

  @Option(names = "--folder", description = "Where the ledgers are made, and kept for later runs.")
  Path folder = LedgerGenerator.HOME;

  @Option(names = "--generate-only", description = "Make the ledgers, and time nothing.")
  boolean generateOnly;

  private HistoryBenchmark() {}

  /** Prints a line for each measurement. */
  public static void main(String[] args) {
    System.exit(new CommandLine(new HistoryBenchmark()).execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException, Refusal {
    for (int calls : sizes) {
      Path home = folder.resolve(String.valueOf(calls));
      if (Files.notExists(home)) {
        LedgerGenerator.generate(home, calls);
      }
      if (!generateOnly) {
        System.out.printf("%n%,d calls%n", calls);
        measure(home);
      }
    }
    return 0;
  }

  private static void measure(Path home)
      throws IOException, InterruptedException, SQLException, Refusal {
    Path ledger = home.resolve("ledger.db");
    try (var sql = new Sql(DriverManager.getConnection("jdbc:sqlite:" + ledger))) {
      sql.update("DELETE FROM summaries");
    }
    // Untimed, as the launcher may have to build the program first.
    run(home, "--version");
    print("audit verify", run(home, "audit", "verify"));
    print("report, with no summaries", run(home, "report"));
    try (Store store = SqliteStore.open(ledger, Clock.systemUTC())) {
      print("making every summary", time(() -> store.summarize(() -> true)));
      print("report", run(home, "report"));
      Map<String, Runnable> reads = queries(store.audit());
      reads.putAll(ConsolePages.of(store, home.resolve("capstile.yaml")));
      reads.forEach(
          (name, query) -> {
            IntStream.range(0, WARM_UPS).forEach(round -> query.run());
            print(name, Collections.max(Stream.generate(() -> time(query)).limit(ROUNDS).toList()));
          });
    }
  }

  private static Map<String, Runnable> queries(AuditReader audit) {
    CallHistory history = audit.history();
    AuditedCall oldest = audit.calls(AuditFilter.ALL).page(AuditCursor.START, 1).rows().getFirst();
    Instant now = history.newest(AuditFilter.ALL, null, 1).calls().getFirst().time();
    Map<String, Runnable> queries = new LinkedHashMap<>();

    Map<String, AuditFilter> filters = new LinkedHashMap<>();
    filters.put("all", AuditFilter.ALL);
    filters.put(
        "rare agent and outcome", new AuditFilter("agent-11", null, "error", Map.of(), null, null));
    filters.put(
        "agent and tool that never meet",
        new AuditFilter("agent-0", "shop__get", null, Map.of(), null, null));
    for (Field field : List.of(Field.ACTOR_ID, Field.RUN_ID, Field.TRACE_ID)) {
      Map<Field, String> fields = Map.of(field, requireNonNull(oldest.call().fields().get(field)));
      filters.put("by " + field.jsonName(), new AuditFilter(null, null, null, fields, null, null));
    }
    filters.put(
        "weeks ago",
        new AuditFilter(null, null, null, Map.of(), null, now.minus(Duration.ofDays(21))));
    filters.forEach(
        (name, filter) -> queries.put("calls, " + name, () -> history.newest(filter, null, PAGE)));
    queries.put(
        "a call and its run",
        () -> history.timeline(audit.call(oldest.callId()).orElseThrow(), PAGE));
    queries.put("unknown calls", () -> history.unknown(null, PAGE));
    queries.put("what agents used", () -> history.usage(null, null, ProgressListener.NONE));
    return queries;
  }

  private static Duration run(Path home, String... words) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("./capstile", "-c", home + "/capstile.yaml"));
    command.addAll(List.of(words));
    var builder =
        new ProcessBuilder(command).inheritIO().redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("CAPSTILE_JAVA_OPTS", "-Xmx256m");
    long start = System.nanoTime();
    int exit = builder.start().waitFor();
    if (exit != 0) {
      throw new IOException(String.join(" ", command) + " exited with " + exit);
    }
    return Duration.ofNanos(System.nanoTime() - start);
  }

  private static Duration time(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return Duration.ofNanos(System.nanoTime() - start);
  }

  private static void print(String name, Duration took) {
    System.out.printf("  %-60s %,7d ms%n", name, took.toMillis());
  }
}
