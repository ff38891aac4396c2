package dev.capstile.internal.rules.run;

import dev.capstile.policy.Preflight;
import java.util.LinkedHashMap;
import java.util.Map;

/** A preflight as the command line and HTTP give it. */
public final class PreflightJson {
  private PreflightJson() {}

  /** The members of its JSON object. */
  public static Map<String, Object> of(Preflight preflight) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("agentId", preflight.agentId());
    if (preflight.task() != null) {
      json.put("task", preflight.task());
    }
    json.put("required", preflight.lines().stream().map(PreflightJson::of).toList());
    json.put("missing", preflight.missing());
    json.put("beyond", preflight.beyond());
    json.put("grants", preflight.grants());
    return json;
  }

  private static Map<String, Object> of(Preflight.Line line) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("cap", line.cap());
    json.put("status", line.status().code());
    if (line.why() != null) {
      json.put("why", line.why());
    }
    if (line.expiresAt() != null) {
      json.put("expiresAt", line.expiresAt().toString());
    }
    return json;
  }
}
