package dev.capstile.app.demo;

import static dev.capstile.app.demo.Scene.step;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.capstile.Agent;
import dev.capstile.Caller;
import dev.capstile.Harness;
import dev.capstile.Tool;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.call.Outcome;
import dev.capstile.ledger.Ledgers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Stands in for a shop: each refund that it pays is a line in a real file. */
final class ScratchShop {
  /** An agent whose writes get no default actor, workspace or key. */
  static final Caller SUPPORT = Caller.agent("support");

  /** The same agent, with the actor and workspace that its writes need. */
  static final Caller SIGNED_IN = SUPPORT.actingFor("customer-7").inWorkspace("shop");

  private final Terminal terminal;
  private final Path refunds;

  ScratchShop(Terminal terminal, Path folder) throws IOException {
    this.terminal = terminal;
    this.refunds = Files.createFile(folder.resolve("refunds.txt"));
  }

  static Call refund(int amount) {
    return refund("1042", amount);
  }

  static Call refund(String order, int amount) {
    return Call.of("refund", Map.of("order", order, "amount", amount));
  }

  /** Makes the calls, and shows what each got and how many refunds were paid. */
  void show(String caption, Caller caller, Call... calls) throws IOException {
    var table = new TextTable("AMOUNT", "GETS", "");
    try (Ledger ledger = Ledgers.open(refunds.resolveSibling("ledger.db"))) {
      Harness harness =
          Harness.builder(ledger)
              .agent(Agent.named("support").allow("shop.refund on order:*").strictContract())
              .tool(refundTool())
              .build();
      for (Call call : calls) {
        addRow(table, String.valueOf(call.args().get("amount")), harness.runTool(caller, call));
      }
    }
    report(caption, table);
  }

  Tool refundTool() {
    return Tool.write("refund", this::pay)
        .needs("shop.refund on order:{order}")
        .preview(call -> "would refund " + describe(call));
  }

  /** Prints a step, and how many refunds have been paid. */
  void report(String caption, TextTable table) throws IOException {
    step(terminal, caption, table);
    terminal.println();
    terminal.println("Refunds on disk: " + Files.readAllLines(refunds).size());
  }

  /** Adds a row of three cells: the label, and what the call got. */
  static void addRow(TextTable table, String label, Outcome outcome) {
    String code =
        outcome instanceof Outcome.Blocked blocked ? blocked.reason().code() : outcome.code();
    String detail =
        switch (outcome) {
          case Outcome.Success success -> String.valueOf(success.result());
          case Outcome.Replayed replayed -> String.valueOf(replayed.result());
          case Outcome.DryRun dryRun ->
              dryRun.preview() + ", using " + String.join(", ", dryRun.needs());
          case Outcome.Blocked blocked -> blocked.message();
          case Outcome.Pending pending -> pending.approvalId();
          default -> "";
        };
    table.row(label, code, detail);
  }

  private String pay(Call call) throws IOException {
    Files.writeString(refunds, describe(call) + "\n", APPEND);
    return "refunded " + describe(call);
  }

  private static String describe(Call call) {
    return call.args().get("amount") + " on order " + call.args().get("order");
  }
}
