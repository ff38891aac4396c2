package dev.capstile.app.cli.audit;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.cli.common.TextTable;
import dev.capstile.call.Field;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.operations.AuditStream;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedEvent;
import dev.capstile.internal.store.AuditedNeed;
import dev.capstile.internal.text.Clip;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How one kind of row is printed, in a table or as JSON. */
record RowFormat<T>(
    List<String> headings, Function<T, List<String>> cells, Function<T, String> json) {
  static final RowFormat<AuditedCall> CALLS =
      new RowFormat<>(
          List.of("SEQ", "TIME", "AGENT", "ACTOR", "TOOL", "ARGS", "OUTCOME", "REASON", "RESOURCE"),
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
                      row.reason(), row.observed() == null ? "" : "observed: " + row.observed()),
                  resources(row)),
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

  static final RowFormat<AuditStream.Line> ALL =
      new RowFormat<>(
          List.of("SEQ", "TIME", "AGENT", "BY", "WHAT", "OUTCOME", "DETAIL"),
          line ->
              switch (line.row()) {
                case AuditedCall row ->
                    List.of(
                        Long.toString(row.seq()),
                        AuditTime.format(row.time()),
                        cell(row.agentId()),
                        cell(row.call().fields().get(Field.ACTOR_ID)),
                        cell(row.tool()),
                        row.outcome() + (row.reason() == null ? "" : ": " + row.reason()),
                        resources(row));
                case AuditedEvent row ->
                    List.of(
                        Long.toString(row.position().seq()),
                        AuditTime.format(row.time()),
                        cell(row.event().agentId()),
                        cell(row.event().by()),
                        row.event().type(),
                        "-",
                        Json.write(row.event().detail()));
              },
          AuditStream.Line::toJson);

  /** As long as any name that MCP clients accept. One longer cell would widen every row. */
  private static final int MAX_CELL = 64;

  // The resources come last in a row, so their width moves no other column.
  private static final int MAX_RESOURCES = 3;
  private static final int MAX_RESOURCE = 200;

  /**
   * What the call was stopped for, or else all that it used. The audit holds no secret of these.
   */
  private static String resources(AuditedCall row) {
    List<Map<String, @Nullable Object>> notes =
        Stream.of("needs", "moreNeeds")
            .flatMap(name -> AuditedNeed.usedNotes(row.call().detail().get(name)))
            .toList();
    List<Map<String, @Nullable Object>> stopped =
        notes.stream().filter(note -> !Verdict.ALLOW.code().equals(note.get("verdict"))).toList();
    List<Map<String, @Nullable Object>> shown = stopped.isEmpty() ? notes : stopped;
    List<String> named =
        shown.stream()
            .filter(note -> !note.containsKey("under"))
            .map(note -> AuditedNeed.read(note).resource())
            .filter(each -> !each.equals("*"))
            .distinct()
            .toList();
    long more =
        Math.max(0, named.size() - MAX_RESOURCES)
            + shown.stream()
                .mapToLong(note -> note.get("under") instanceof Number n ? n.longValue() : 0)
                .sum();
    String first =
        named.stream()
            .limit(MAX_RESOURCES)
            .map(each -> Clip.to(MAX_RESOURCE, each))
            .collect(Collectors.joining(", "));
    return more > 0 ? first + " and " + more + " more" : first;
  }

  private static String cell(@Nullable String text) {
    if (text == null) {
      return "-";
    }
    return text.codePointCount(0, text.length()) <= MAX_CELL
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_CELL - 1)) + "…";
  }
}
