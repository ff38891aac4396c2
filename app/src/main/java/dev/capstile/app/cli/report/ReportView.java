package dev.capstile.app.cli.report;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.insight.report.Csv;
import dev.capstile.insight.report.Finding;
import dev.capstile.insight.report.Report;
import dev.capstile.internal.store.AuditTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A report for a person, a program or a spreadsheet. */
record ReportView(Terminal terminal, Report report) {
  /** A screenful of each kind; the other forms have every finding. */
  private static final int ROWS = 10;

  private static final int AGENTS_NAMED = 3;

  void printTables() {
    if (report.first() == null || report.last() == null) {
      terminal.println("No calls found.");
    } else {
      terminal.println(
          "Calls from %s to %s: %d"
              .formatted(
                  AuditTime.format(report.first()),
                  AuditTime.format(report.last()),
                  report.calls()));
      var outcomes = new TextTable().indent(2);
      report.outcomes().forEach((outcome, calls) -> outcomes.row(outcome, calls.toString()));
      terminal.print(outcomes);
      if (report.findings().isEmpty()) {
        terminal.println();
        terminal.println("Nothing needs attention.");
      }
    }
    report.findings().stream()
        .collect(Collectors.groupingBy(Finding::kind, TreeMap::new, Collectors.toList()))
        .forEach(this::printTable);
  }

  void printJson() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("calls", report.calls());
    json.put("first", report.first() == null ? null : AuditTime.format(report.first()));
    json.put("last", report.last() == null ? null : AuditTime.format(report.last()));
    json.put("outcomes", report.outcomes());
    json.put("findings", report.findings().stream().map(ReportView::json).toList());
    terminal.printJson(json);
  }

  void printCsv() {
    terminal.println("kind,agents,subject,calls,origin,detail,advice");
    for (Finding finding : report.findings()) {
      terminal.println(
          Csv.line(
              finding.kind().code(),
              String.join(" ", finding.agents()),
              finding.subject(),
              String.valueOf(finding.calls()),
              requireNonNullElse(finding.origin(), ""),
              finding.detail(),
              finding.advice()));
    }
  }

  private void printTable(Finding.Kind kind, List<Finding> findings) {
    terminal.println();
    terminal.println(kind.heading());
    var table = new TextTable("CALLS", "AGENT", "FINDING").indent(2);
    for (Finding finding : findings.subList(0, Math.min(ROWS, findings.size()))) {
      String where = finding.origin() == null ? "" : " (" + finding.origin() + ")";
      String calls = String.valueOf(finding.calls());
      if (kind == Finding.Kind.BLOCKED_AGENT) {
        table.row(calls, finding.subject(), finding.detail());
      } else {
        table
            .row(calls, named(finding.agents()), finding.subject() + where)
            .row("", "", finding.detail());
      }
      table.row("", "", "-> " + finding.advice());
    }
    terminal.print(table);
    if (findings.size() > ROWS) {
      String more =
          kind == Finding.Kind.UNKNOWN_CALL
              ? "  and at least %d more; capstile audit --outcome unknown lists all"
              : "  and %d more; --json and --csv list all";
      terminal.println(more.formatted(findings.size() - ROWS));
    }
  }

  private static String named(List<String> agents) {
    return agents.size() > AGENTS_NAMED
        ? agents.getFirst() + " and " + (agents.size() - 1) + " more"
        : String.join(", ", agents);
  }

  private static Map<String, @Nullable Object> json(Finding finding) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("kind", finding.kind().code());
    json.put("agents", finding.agents());
    json.put("subject", finding.subject());
    json.put("calls", finding.calls());
    json.put("origin", finding.origin());
    json.put("detail", finding.detail());
    json.put("advice", finding.advice());
    return json;
  }
}
