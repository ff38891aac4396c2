package dev.capstile.insight.alert;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AlertCause;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.QueuedAlert;
import dev.capstile.internal.text.Clip;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Events of one type and agent, sent as one alert. The ledger stores it as JSON.
 *
 * @param agentId null for a type that concerns no agent
 * @param time of the first of them, as the audit spells it
 * @param examples the first few, each with some of {@code callId}, {@code approvalId}, {@code tool}
 *     and {@code reason}
 */
public record Alert(
    AlertType type,
    @Nullable String agentId,
    String time,
    long count,
    List<Map<String, String>> examples) {
  /** With clipped names, this keeps a body under the 20 kB that Standard Webhooks recommends. */
  private static final int MAX_EXAMPLES = 10;

  /** Longer than MCP lets a tool's name be. A caller can send any text as one. */
  private static final int MAX_NAME = 130;

  /** What a person sends to try a webhook. */
  public static Alert test(Instant now) {
    return new Alert(AlertType.WEBHOOK_TEST, null, AuditTime.format(now), 1, List.of());
  }

  /** The alert that a row of the queue holds. */
  public static Alert of(QueuedAlert queued) {
    return Json.MAPPER.readValue(queued.alert(), Alert.class);
  }

  static Alert of(AlertType type, AlertCause cause, int count) {
    Map<String, String> example = new TreeMap<>();
    Optional.ofNullable(cause.callId()).ifPresent(id -> example.put("callId", id));
    Optional.ofNullable(cause.approvalId()).ifPresent(id -> example.put("approvalId", id));
    Optional.ofNullable(cause.tool())
        .ifPresent(tool -> example.put("tool", Clip.to(MAX_NAME, tool)));
    Optional.ofNullable(cause.reason()).ifPresent(reason -> example.put("reason", reason));
    if (type == AlertType.APPROVAL_ANSWERED) {
      example.put(
          "approval", cause.kind().equals(AlertCause.APPROVAL_GRANTED) ? "approved" : "rejected");
    }
    String agentId = type == AlertType.TOOL_CHANGED ? null : cause.agentId();
    return new Alert(type, agentId, AuditTime.format(cause.time()), count, List.of(example));
  }

  Alert and(Alert later) {
    var first =
        Stream.concat(examples.stream(), later.examples.stream()).limit(MAX_EXAMPLES).toList();
    return new Alert(type, agentId, time, count + later.count, first);
  }

  /** Alerts with the same topic may be merged into one. */
  String topic() {
    // A program may be waiting for each answer, so none is held back or left out of a group.
    return type.code()
        + " "
        + (type == AlertType.APPROVAL_ANSWERED
            ? examples.getFirst().get("approvalId")
            : requireNonNullElse(agentId, ""));
  }
}
