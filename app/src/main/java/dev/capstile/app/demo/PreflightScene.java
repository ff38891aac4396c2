package dev.capstile.app.demo;

import static dev.capstile.app.demo.Scene.step;
import static dev.capstile.app.demo.ScratchShop.SUPPORT;

import dev.capstile.Agent;
import dev.capstile.Harness;
import dev.capstile.Task;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.audit.Ledger;
import dev.capstile.ledger.Ledgers;
import dev.capstile.policy.Preflight;
import java.nio.file.Path;

/** An agent's rights are held against a task before it starts. */
final class PreflightScene {
  private static final Agent AGENT =
      Agent.named("support").allow("orders.read on order:*").ask("shop.refund on order:*");

  private static final Task REFUND =
      Task.named("refund-order")
          .requires(
              "orders.read on order:{order}",
              "shop.refund on order:{order}",
              "mail.send on customer:{customer}")
          .with("order", "1042")
          .with("customer", "7");

  private PreflightScene() {}

  static void play(Terminal terminal, Path folder) {
    Preflight preflight;
    try (Ledger ledger = Ledgers.open(folder.resolve("ledger.db"))) {
      preflight = Harness.builder(ledger).agent(AGENT).build().checkCapability(SUPPORT, REFUND);
    }
    var required = new TextTable("REQUIRED", "STATUS");
    preflight.lines().forEach(line -> required.row(line.cap(), line.status().code()));
    step(terminal, "The task is to refund order 1042 and tell the customer:", required);

    var grants = new TextTable();
    preflight.grants().forEach(grants::row);
    step(terminal, "The smallest grant that closes the gap:", grants);
  }
}
