package dev.capstile.app.cli;

import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.policy.Preflight;
import dev.capstile.policy.Preflight.Line;
import dev.capstile.policy.Preflight.Status;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** A preflight for a person: the verdict first, and what to do about it last. */
record PreflightView(Preflight preflight, Terminal terminal) {
  void print() {
    terminal.println(verdict());
    if (!preflight.lines().isEmpty()) {
      var table = new TextTable("REQUIRED", "STATUS", "NOTE").indent(2);
      preflight.lines().forEach(line -> table.row(line.cap(), status(line.status()), note(line)));
      terminal.println();
      terminal.print(table);
    }
    section("Held beyond the task:", preflight.beyond());
    section("To close the gap:", preflight.grants());
  }

  private String verdict() {
    int missing = preflight.missing().size();
    return missing == 0
        ? "%s can start %s.".formatted(preflight.agentId(), preflight.task())
        : "%s cannot start %s: it lacks %d of %d."
            .formatted(preflight.agentId(), preflight.task(), missing, preflight.lines().size());
  }

  private static String status(Status status) {
    return switch (status) {
      case HELD -> "held";
      case NEEDS_APPROVAL -> "needs approval";
      case CONDITIONAL -> "may be blocked";
      case MISSING -> "missing";
    };
  }

  private static String note(Line line) {
    List<String> notes = new ArrayList<>();
    if (line.why() != null) {
      notes.add(line.why());
    }
    if (line.expiresAt() != null) {
      notes.add("expires at " + line.expiresAt().truncatedTo(ChronoUnit.SECONDS));
    }
    return String.join("; ", notes);
  }

  private void section(String title, List<String> lines) {
    if (!lines.isEmpty()) {
      terminal.println();
      terminal.println(title);
      lines.forEach(line -> terminal.println("  " + line));
    }
  }
}
