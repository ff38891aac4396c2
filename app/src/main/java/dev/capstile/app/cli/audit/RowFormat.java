package dev.capstile.app.cli.audit;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.cli.common.TextTable;
import dev.capstile.call.Field;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedEvent;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How one kind of row is printed, in a table or as JSON. */
record RowFormat<T>(
    List<String> headings, Function<T, List<String>> cells, Function<T, String> json) {
  static final RowFormat<AuditedCall> CALLS =
      new RowFormat<>(
          List.of("SEQ", "TIME", "AGENT", "ACTOR", "TOOL", "ARGS", "OUTCOME", "REASON"),
          row ->
              List.of(
                  Long.toString(row.seq()),
                  AuditTime.format(row.time()),
                  cell(row.agentId()),
                  cell(row.call().fields().get(Field.ACTOR_ID)),
                  cell(row.tool()),
                  TextTable.shortHash(row.argsHash()),
                  row.outcome(),
                  requireNonNullElse(
                      row.reason(), row.observed() == null ? "" : "observed: " + row.observed())),
          AuditedCall::toJson);

  static final RowFormat<AuditedEvent> EVENTS =
      new RowFormat<>(
          List.of("SEQ", "TIME", "EVENT", "AGENT", "BY", "DETAIL"),
          row ->
              List.of(
                  Long.toString(row.position().seq()),
                  AuditTime.format(row.time()),
                  row.event().type(),
                  cell(row.event().agentId()),
                  cell(row.event().by()),
                  Json.write(row.event().detail())),
          AuditedEvent::toJson);

  /** As long as any name that MCP clients accept. One longer cell would widen every row. */
  private static final int MAX_CELL = 64;

  private static String cell(@Nullable String text) {
    if (text == null) {
      return "-";
    }
    return text.codePointCount(0, text.length()) <= MAX_CELL
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_CELL - 1)) + "…";
  }
}
