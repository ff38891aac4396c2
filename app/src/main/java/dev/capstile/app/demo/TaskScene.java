package dev.capstile.app.demo;

import static dev.capstile.app.demo.ScratchShop.SUPPORT;
import static dev.capstile.app.demo.ScratchShop.addRow;
import static dev.capstile.app.demo.ScratchShop.refund;

import dev.capstile.Agent;
import dev.capstile.Harness;
import dev.capstile.Run;
import dev.capstile.Task;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.audit.Ledger;
import dev.capstile.ledger.Ledgers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** An agent that may do anything is held to what its task requires. */
final class TaskScene {
  private static final Task REFUND =
      Task.named("refund-order").requires("shop.refund on order:{order}").with("order", "1042");

  private TaskScene() {}

  static void play(Terminal terminal, Path folder) throws IOException {
    var shop = new ScratchShop(terminal, folder);
    var calls = new TextTable("ORDER", "GETS", "");
    try (Ledger ledger = Ledgers.open(folder.resolve("ledger.db"))) {
      Harness harness =
          Harness.builder(ledger)
              .agent(Agent.named("support").allow("* on *"))
              .tool(shop.refundTool())
              .build();
      Run run = harness.startRun(SUPPORT, REFUND, Duration.ofHours(1));
      for (String order : List.of("1042", "2001")) {
        addRow(calls, order, harness.runTool(run.caller(), refund(order, 25)));
      }
    }
    shop.report("It holds '* on *'. Its task is order 1042, and it tries another too:", calls);
  }
}
