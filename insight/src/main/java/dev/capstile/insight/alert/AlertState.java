package dev.capstile.insight.alert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.capstile.call.Reason;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.AlertCause;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups audit events into alerts. Between checks the ledger stores this state as JSON. Times are
 * milliseconds since 1970.
 *
 * @param bursts by agent
 * @param gathered by topic, the alerts that have not been sent yet
 * @param alertedAt by topic, when the last alert went out, while later ones are held back
 * @param changedTools when each was reported, by pins and name, since every process notices them
 */
record AlertState(
    Map<String, Burst> bursts,
    Map<String, Alert> gathered,
    @JsonProperty("toldAt") Map<String, Long> alertedAt,
    Map<String, Long> changedTools) {
  /** Far more than a real server has; past this, a server's new names raise no more alerts. */
  private static final int MAX_CHANGED_TOOLS = 1000;

  /** Clients start a process for each session. One reminder a day is enough. */
  private static final Duration REMIND_AFTER = Duration.ofDays(1);

  /**
   * An agent's latest blocks.
   *
   * @param unreported how many of them no alert has counted
   */
  record Burst(List<Long> times, @JsonProperty("untold") int unreported) {}

  static AlertState read(String text) {
    return text.isEmpty()
        ? new AlertState(new HashMap<>(), new HashMap<>(), new HashMap<>(), new HashMap<>())
        : Json.MAPPER.readValue(text, AlertState.class);
  }

  String write() {
    // Writing bytes escapes half a surrogate pair in a tool's name; writing a string would not.
    return new String(Json.MAPPER.writeValueAsBytes(this), UTF_8);
  }

  /** Whether an alert may come due with nothing new in the audit. */
  boolean hasGathered() {
    return !gathered.isEmpty();
  }

  void add(AlertCause cause, AlertSettings settings) {
    switch (cause.kind()) {
      case AlertCause.APPROVAL_REQUESTED -> gather(AlertType.APPROVAL_PENDING, cause, 1);
      case AlertCause.APPROVAL_GRANTED, AlertCause.APPROVAL_REJECTED ->
          gather(AlertType.APPROVAL_ANSWERED, cause, 1);
      case AlertCause.UNKNOWN -> gather(AlertType.CALL_UNKNOWN, cause, 1);
      case AlertCause.TOOL_CHANGED -> changed(cause);

      case AlertCause.BLOCKED -> blocked(cause, settings);
      default -> throw new IllegalArgumentException("no alert knows " + cause.kind());
    }
  }

  /** Takes out the alerts whose topic has been quiet for long enough. */
  List<Alert> takeDue(Instant now, AlertSettings settings) {
    alertedAt
        .values()
        .removeIf(time -> now.toEpochMilli() - time >= settings.groupFor().toMillis());
    List<Alert> due =
        gathered.values().stream().filter(alert -> !alertedAt.containsKey(alert.topic())).toList();
    for (Alert alert : due) {
      gathered.remove(alert.topic());
      alertedAt.put(alert.topic(), now.toEpochMilli());
    }
    return due;
  }

  /** Forgets the blocks that can be part of no burst from now on. */
  void forgetBlocks(Instant now, AlertSettings settings) {
    long horizon = now.minus(settings.burstWithin()).toEpochMilli();
    bursts.values().removeIf(burst -> burst.times().getLast() <= horizon);
  }

  private void blocked(AlertCause block, AlertSettings settings) {
    if (Reason.LIMIT_REACHED.code().equals(block.reason())) {
      gather(AlertType.LIMIT_REACHED, block, 1);
    }
    String agentId = requireNonNull(block.agentId());
    Burst before = bursts.getOrDefault(agentId, new Burst(new ArrayList<>(), 0));
    List<Long> times = before.times();
    times.add(block.time().toEpochMilli());
    long horizon = block.time().minus(settings.burstWithin()).toEpochMilli();
    while (times.size() > settings.burstBlocks()
        || (times.size() > 1 && times.getFirst() <= horizon)) {
      times.removeFirst();
    }
    int unreported = Math.min(before.unreported() + 1, times.size());
    if (times.size() == settings.burstBlocks()) {
      gather(AlertType.BLOCKS_BURST, block, unreported);
      unreported = 0;
    }
    bursts.put(agentId, new Burst(times, unreported));
  }

  private void changed(AlertCause cause) {
    long time = cause.time().toEpochMilli();
    changedTools.values().removeIf(alerted -> time - alerted >= REMIND_AFTER.toMillis());
    if (changedTools.size() < MAX_CHANGED_TOOLS
        && changedTools.putIfAbsent(cause.pins() + " " + cause.tool(), time) == null) {
      gather(AlertType.TOOL_CHANGED, cause, 1);
    }
  }

  private void gather(AlertType type, AlertCause cause, int count) {
    Alert alert = Alert.of(type, cause, count);
    gathered.merge(alert.topic(), alert, Alert::and);
  }
}
