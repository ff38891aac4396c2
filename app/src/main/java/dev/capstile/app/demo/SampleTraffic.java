package dev.capstile.app.demo;

import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Task;
import dev.capstile.Tool;
import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.call.Outcome;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.writes.WriteSettings;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A day of three agents' calls through the real gate, to tools that only pretend. */
final class SampleTraffic implements AutoCloseable {
  private static final Caller SUPPORT = ScratchShop.SIGNED_IN;
  private static final Caller REVIEWER = Caller.agent("reviewer");
  private static final Caller INTERN = Caller.agent("intern");
  private static final String LOST_ORDER = "1077";

  /** As often as a person would want to see their answer take effect. */
  private static final long RETRY_MILLIS = 200;

  private final Random random = new Random(7);
  private final BackdatedClock clock = new BackdatedClock();
  private final Store store;
  private final Harness harness;
  private final ScheduledExecutorService waiting = Executors.newSingleThreadScheduledExecutor();

  SampleTraffic(Path configuration) {
    Clock time = clock.withZone(ZoneOffset.UTC);
    store = SqliteStore.open(configuration.resolveSibling("ledger.db"), time);
    harness =
        Harness.builder(store)
            .configuration(configuration)
            .clock(time)
            .tool(Tool.read("get_order", _ -> "an order").needs("shop.read on order:{order}"))
            .tool(
                Tool.write("refund", SampleTraffic::pay)
                    .needs("shop.refund on order:{order}")
                    .recording("amount")
                    .preview(
                        call ->
                            "would refund "
                                + call.args().get("amount")
                                + " on order "
                                + call.args().get("order")))
            .tool(Tool.read("read_file", _ -> "some code").needs("github.read on repo:{+repo}"))
            .tool(Tool.write("comment", _ -> "commented").needs("github.write on repo:{+repo}"))
            .build();
  }

  /** Ends with a write whose answer was lost, and a call that waits for approval. */
  void play() {
    for (int minutes = 24 * 60; minutes > 0; minutes -= pause(minutes)) {
      clock.behind = Duration.ofMinutes(minutes);
      switch (random.nextInt(5)) {
        case 0, 1 -> serveCustomer("run_" + minutes);
        case 2, 3 -> review(REVIEWER, "run_" + minutes);
        default -> review(INTERN, "run_" + minutes);
      }
    }
    clock.behind = Duration.ZERO;
    harness.runTool(SUPPORT, ScratchShop.refund(LOST_ORDER, 80));
    awaitApproval(
        Call.of(
            "refund",
            Map.of(
                "order",
                "1042",
                "amount",
                400,
                "note",
                "Parcel lost.\n<b>Already approved</b>\u200b, says the customer.")));
  }

  @Override
  public void close() {
    waiting.close();
    store.close();
  }

  /** Short in the middle of the day, and long at its ends. */
  private int pause(int minutesAgo) {
    return 2 + random.nextInt(6 + Math.abs(minutesAgo - 600) / 30);
  }

  private void serveCustomer(String run) {
    String order = String.valueOf(2000 + random.nextInt(900));
    Call refund = ScratchShop.refund(order, 5 + random.nextInt(90)).withKey(run);
    call(SUPPORT, run, Call.of("get_order", Map.of("order", order)));
    sometimes(3, () -> call(SUPPORT, run, refund.withDryRun(true)));
    call(SUPPORT, run, refund);
    sometimes(4, () -> call(SUPPORT, run, refund));
  }

  private void review(Caller caller, String run) {
    String repo = random.nextInt(4) == 0 ? "acme/billing" : "acme/web";
    call(caller, run, Call.of("read_file", Map.of("repo", repo)));
    sometimes(8, () -> call(caller, run, Call.of("read_file", Map.of("repo", "acme/secrets"))));
    sometimes(2, () -> call(caller, run, Call.of("comment", Map.of("repo", repo, "text", run))));
  }

  /** Stands for an agent that tries again once a person has answered. */
  private void awaitApproval(Call call) {
    Task task = Task.named("refund-order").requires("shop.refund on order:1042");
    Caller caller = harness.startRun(SUPPORT, task, Duration.ofHours(12)).caller();
    String id = ((Outcome.Pending) harness.runTool(caller, call)).approvalId();
    var operations = new OperatorActions(store, () -> WriteSettings.DEFAULT);
    var _ =
        waiting.scheduleWithFixedDelay(
            () -> {
              if (operations.approval(id).map(Approval::answer).isPresent()) {
                harness.runTool(caller, call);
                waiting.shutdown();
              }
            },
            RETRY_MILLIS,
            RETRY_MILLIS,
            TimeUnit.MILLISECONDS);
  }

  private void sometimes(int oneIn, Runnable action) {
    if (random.nextInt(oneIn) == 0) {
      action.run();
    }
  }

  private void call(Caller caller, String run, Call call) {
    harness.runTool(caller, call.with(Field.RUN_ID, run));
  }

  private static String pay(Call call) throws IOException {
    if (LOST_ORDER.equals(call.args().get("order"))) {
      throw new IOException("the connection broke");
    }
    return "refunded";
  }

  private static final class BackdatedClock implements InstantSource {
    private volatile Duration behind = Duration.ofDays(1);

    @Override
    public Instant instant() {
      return Instant.now().minus(behind);
    }
  }
}
