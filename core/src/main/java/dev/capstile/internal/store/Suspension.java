package dev.capstile.internal.store;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An operator's order that an agent's calls are blocked until it is resumed.
 *
 * @param actorId null if it holds for every actor
 */
public record Suspension(
    String agentId, @Nullable String actorId, @Nullable String why, ChangedBy created) {
  /** Whether it blocks this agent's calls for this actor, whose letter case does not matter. */
  public boolean covers(String agent, @Nullable String actor) {
    return agentId.equals(agent) && (actorId == null || actorId.equalsIgnoreCase(actor));
  }

  /** As listings show it. */
  public Map<String, @Nullable Object> json() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("agentId", agentId);
    json.put("actorId", actorId);
    json.put("why", why);
    json.put("suspendedBy", created.by());
    json.put("suspendedAt", AuditTime.format(created.at()));
    return json;
  }
}
