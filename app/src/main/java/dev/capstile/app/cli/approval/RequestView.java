package dev.capstile.app.cli.approval;

import dev.capstile.app.cli.common.Terminal;
import dev.capstile.app.cli.common.TextTable;
import dev.capstile.call.Field;
import dev.capstile.internal.approvals.ApprovalDetails;
import dev.capstile.internal.approvals.RequestShortener;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.AuditTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A pending request, for a person or as JSON. What an agent or a tool wrote never starts a line: it
 * follows a label or a vertical bar, or stands in quotes.
 */
record RequestView(Approval approval, ApprovalDetails details, boolean abridged) {

  RequestView(Approval approval) {
    this(approval, ApprovalDetails.of(approval), false);
  }

  /** The view of a request among others, which is abridged if the request is large. */
  static RequestView listed(Approval approval) {
    return RequestShortener.isListedWhole(approval)
        ? new RequestView(approval)
        : new RequestView(approval, RequestShortener.of(ApprovalDetails.of(approval)), true);
  }

  void print(Terminal terminal) {
    terminal.println(approval.id());
    terminal.print(facts());
    terminal.println(details.args().isEmpty() ? "  no arguments" : "  arguments");
    details.args().forEach((name, value) -> printArgument(terminal, name, value));
    if (details.preview() != null) {
      printPreview(terminal);
    }
    if (abridged) {
      terminal.println(
          "  ABRIDGED: read all of it with 'capstile approvals " + approval.id() + "'");
    }
  }

  private TextTable facts() {
    TextTable table =
        new TextTable().indent(2).row("tool", details.tool()).row("agent", approval.agentId());
    addField(table, "for", Field.ACTOR_ID);
    addField(table, "workspace", Field.WORKSPACE_ID);
    addField(table, "document", Field.DOCUMENT_ID);
    if (details.task() != null) {
      table.row("task", details.task());
    }
    details.approvers().forEach(groups -> table.row("approvers", String.join(" or ", groups)));
    Set<String> asked = Set.copyOf(details.asked());
    details.needs().forEach(need -> table.row(asked.contains(need) ? "asks for" : "holds", need));
    if (details.why() != null) {
      table.row("because", details.why());
    }
    return table
        .row("requested", AuditTime.format(approval.requestedAt()))
        .row("expires", AuditTime.format(approval.expiresAt()));
  }

  private void addField(TextTable table, String label, Field field) {
    if (details.fields().get(field.jsonName()) instanceof String value) {
      table.row(label, value);
    }
  }

  private static void printArgument(Terminal terminal, String name, @Nullable Object value) {
    String label = "    " + Json.write(name) + ":";
    List<String> lines = ApprovalDetails.exactLines(value);
    if (lines.size() == 1) {
      terminal.println(label + " " + lines.getFirst());
    } else {
      terminal.println(label);
      lines.forEach(line -> terminal.println("      " + line));
    }
  }

  private void printPreview(Terminal terminal) {
    terminal.println(details.previewFailed() ? "  preview, in which the tool failed" : "  preview");
    details.previewLines().forEach(line -> terminal.printText("    | " + line));
    if (details.mcpResults()
        && Json.asObject(details.previewResult()).containsKey("structuredContent")) {
      terminal.println("    (--json has its structured form)");
    }
  }

  Map<String, @Nullable Object> json() {
    Map<String, @Nullable Object> json = details.json(approval);
    if (abridged) {
      json.put("abridged", true);
    }
    return json;
  }
}
