package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.Token;
import dev.capstile.internal.store.TokenWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The table {@code tokens}. */
public record TokenTable(SqlTable table) implements TokenWriter {
  /** A few milliseconds of work, so that calls get their turns in between. */
  private static final int BATCH = 200;

  @Override
  public Optional<Token> byId(String id) {
    return table.one(
        "SELECT * FROM tokens WHERE token_id = ? OR run_id = ?", TokenTable::token, id, id);
  }

  @Override
  public void add(Token token, String hash) {
    Token.StoredRun run = token.run();
    Token.Descent descent = token.descent();
    table.update(
        """
        INSERT INTO tokens (token_id, secret_hash, agent_id, actor_id, workspace_id, note,
          trusted, run_id, run_terms, parent_id, root_id, created_by, created_at, expires_at,
          actor_groups)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        token.id(),
        hash,
        token.agentId(),
        token.actorId(),
        token.workspaceId(),
        token.note(),
        token.trusted() ? 1 : 0,
        run == null ? null : run.id(),
        run == null ? null : run.terms(),
        descent == null ? null : descent.parentId(),
        descent == null ? null : descent.rootId(),
        token.created().by(),
        token.created().at(),
        token.expiresAt(),
        token.groups() == null ? null : Json.write(token.groups()));
  }

  @Override
  public int revoke(String id, ChangedBy change) {
    table.update("UPDATE token_revocations SET total = total + 1");
    String revoke =
        """
        WITH RECURSIVE family (id) AS (
          SELECT token_id FROM tokens WHERE token_id = ?
          UNION ALL
          SELECT token_id FROM tokens JOIN family ON parent_id = family.id
          WHERE revoked_at IS NULL AND expires_at > ?)
        UPDATE tokens SET revoked_by = ?, revoked_at = ? WHERE token_id IN (SELECT id FROM family)
        """;
    return table.update(revoke, id, change.at(), change.by(), change.at()) - 1;
  }

  @Override
  public int countBelow(String rootId) {
    return table
        .list("SELECT count(*) FROM tokens WHERE root_id = ?", row -> row.getInt(1), rootId)
        .getFirst();
  }

  @Override
  public int eraseEndedBelow(String rootId) {
    // Read first: work that has written and then throws makes the whole commit start over.
    List<String> ended =
        table.list(
            "SELECT token_id FROM tokens WHERE root_id = ? AND (revoked_at IS NOT NULL OR expires_at <= ?)",
            row -> SqlTable.text(row, "token_id"),
            rootId,
            table.now());
    ended.forEach(id -> table.update("DELETE FROM tokens WHERE token_id = ?", id));
    return ended.size();
  }

  @Override
  public boolean eraseEndedBefore(Instant time) {
    String delete =
        """
        DELETE FROM tokens WHERE token_id IN (SELECT token_id FROM tokens
          WHERE parent_id IS NOT NULL AND coalesce(revoked_at, expires_at) < ? LIMIT ?)
        """;
    return table.update(delete, time, BATCH) == BATCH;
  }

  static Token token(ResultSet row) throws SQLException {
    String runId = SqlTable.optionalText(row, "run_id");
    String parentId = SqlTable.optionalText(row, "parent_id");
    return new Token(
        SqlTable.text(row, "token_id"),
        SqlTable.text(row, "agent_id"),
        SqlTable.optionalText(row, "actor_id"),
        SqlTable.optionalText(row, "workspace_id"),
        SqlTable.addedTexts(row, "actor_groups"),
        SqlTable.optionalText(row, "note"),
        row.getInt("trusted") == 1,
        runId == null ? null : new Token.StoredRun(runId, SqlTable.text(row, "run_terms")),
        parentId == null ? null : new Token.Descent(parentId, SqlTable.text(row, "root_id")),
        SqlTable.created(row),
        SqlTable.time(row, "expires_at"),
        SqlTable.revoked(row));
  }
}
