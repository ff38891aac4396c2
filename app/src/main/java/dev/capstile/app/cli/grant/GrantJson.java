package dev.capstile.app.cli.grant;

import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.Grant;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A grant as {@code --json} prints it. */
final class GrantJson {
  private GrantJson() {}

  static Map<String, @Nullable Object> of(Grant grant, Instant now) {
    ChangedBy revoked = grant.revoked();
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("id", grant.id());
    json.put("state", grant.stateAt(now).code());
    json.put("agentId", grant.agentId());
    json.put("cap", grant.cap());
    json.put("base", grant.base());
    json.put("why", grant.why());
    json.put("createdBy", grant.created().by());
    json.put("createdAt", AuditTime.format(grant.created().at()));
    json.put("expiresAt", AuditTime.format(grant.expiresAt()));
    json.put("revokedBy", revoked == null ? null : revoked.by());
    json.put("revokedAt", revoked == null ? null : AuditTime.format(revoked.at()));
    return json;
  }
}
