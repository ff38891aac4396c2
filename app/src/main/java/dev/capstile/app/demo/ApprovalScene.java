package dev.capstile.app.demo;

import static dev.capstile.app.demo.Scene.step;
import static dev.capstile.app.demo.ScratchShop.SUPPORT;
import static dev.capstile.app.demo.ScratchShop.addRow;
import static dev.capstile.app.demo.ScratchShop.refund;

import dev.capstile.Agent;
import dev.capstile.ApprovalRequest;
import dev.capstile.Harness;
import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.audit.Ledger;
import dev.capstile.call.Call;
import dev.capstile.internal.json.Json;
import dev.capstile.ledger.Ledgers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** A call waits for a person, whose approval lets it run once. */
final class ApprovalScene {

  private ApprovalScene() {}

  static void play(Terminal terminal, Path folder) throws IOException {
    var shop = new ScratchShop(terminal, folder);
    var calls = new TextTable("CALL", "GETS", "");
    List<ApprovalRequest> requests = new ArrayList<>();
    try (Ledger ledger = Ledgers.open(folder.resolve("ledger.db"))) {
      Harness harness =
          Harness.builder(ledger)
              .agent(Agent.named("support").ask("shop.refund on order:*"))
              .tool(shop.refundTool())
              .onApprovalRequest(requests::add)
              .build();
      Call call = refund(400);
      addRow(calls, "first call", harness.runTool(SUPPORT, call));
      addRow(calls, "retry", harness.runTool(SUPPORT, call));

      ApprovalRequest request = requests.getFirst();
      step(terminal, "Refunds fall under an ask rule. The approver sees:", shown(request));
      request.approve("demo");

      addRow(calls, "once approved", harness.runTool(SUPPORT, call));
      addRow(calls, "once more", harness.runTool(SUPPORT, call));
    }
    shop.report("The agent makes the same call four times, and the approval is used once:", calls);
  }

  private static TextTable shown(ApprovalRequest request) {
    return new TextTable()
        .row("agent", request.agentId())
        .row("needs", String.join(", ", request.needs()))
        .row("arguments", Json.write(new TreeMap<>(request.call().args())))
        .row("preview", String.valueOf(request.preview()));
  }
}
