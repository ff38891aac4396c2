package dev.capstile.app.demo;

import dev.capstile.app.cli.common.TextTable;
import dev.capstile.audit.Ledger;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What a scene's ledger holds. */
final class AuditView {
  private AuditView() {}

  /** One row for each call. */
  static TextTable entries(Ledger ledger) {
    var table = new TextTable("AGENT", "TOOL", "ARGS HASH", "OUTCOME");
    ledger.forEachCall(
        call ->
            table.row(
                call.agentId(), call.tool(), TextTable.shortHash(call.argsHash()), call.outcome()));
    return table;
  }

  /** The number of calls with each outcome, and the state of the hash chain. */
  static TextTable summary(Ledger ledger) {
    Map<String, Integer> counts = new TreeMap<>();
    ledger.forEachCall(call -> counts.merge(call.outcome(), 1, Integer::sum));
    return new TextTable()
        .row(
            counts.entrySet().stream()
                .map(count -> count.getKey() + ": " + count.getValue())
                .collect(Collectors.joining(", ")))
        .row("hash chain: " + ledger.findTampering().orElse("intact"));
  }
}
