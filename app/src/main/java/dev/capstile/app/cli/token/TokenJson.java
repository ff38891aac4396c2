package dev.capstile.app.cli.token;

import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.Token;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A token as {@code --json} prints it. */
final class TokenJson {
  private TokenJson() {}

  static Map<String, @Nullable Object> of(Token token, Instant now) {
    ChangedBy revoked = token.revoked();
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("id", token.id());
    json.put("state", token.stateAt(now).code());
    json.put("agentId", token.agentId());
    json.put("actorId", token.actorId());
    json.put("workspaceId", token.workspaceId());
    json.put("trusted", token.trusted());
    json.put("runId", token.run() == null ? null : token.run().id());
    json.put("task", task(token));
    json.put("parentId", token.descent() == null ? null : token.descent().parentId());
    json.put("note", token.note());
    json.put("createdBy", token.created().by());
    json.put("createdAt", AuditTime.format(token.created().at()));
    json.put("expiresAt", AuditTime.format(token.expiresAt()));
    json.put("revokedBy", revoked == null ? null : revoked.by());
    json.put("revokedAt", revoked == null ? null : AuditTime.format(revoked.at()));
    return json;
  }

  /** Null unless the token is held to a task. */
  static @Nullable String task(Token token) {
    return token.run() == null ? null : RunSpec.decode(token.run().terms()).task();
  }
}
