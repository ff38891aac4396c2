package dev.capstile.internal.store;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event as the audit has it. */
public record AuditedEvent(EntryPosition position, Instant time, ChainEntry.Event event)
    implements AuditRow {

  /** One line of {@code capstile audit --events --json}. */
  @Override
  public String toJson() {
    Map<String, @Nullable Object> json = AuditLine.start(position, time);
    json.put("type", event.type());
    json.put("agentId", event.agentId());
    json.put("by", event.by());
    return AuditLine.finish(json, event.detail());
  }
}
