package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.call.CallerKey;
import dev.capstile.internal.store.Approval;
import dev.capstile.internal.store.ApprovalRows;
import dev.capstile.internal.store.LockKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The table {@code approvals}. A row is guarded by its binding, which finding it locks.
 *
 * <p>The column {@code binding} holds the binding, the asker's token and its actor, with a space
 * between them. That lets requests be counted by asker without reading their details. A row of
 * 0.1.0 has the binding alone.
 */
public record ApprovalTable(SqlTable table) implements ApprovalRows {
  /** Rows erased in one commit; each may hold a megabyte. */
  private static final int BATCH = 20;

  private static final String SELECT = "SELECT * FROM approvals WHERE ";
  private static final String SELECT_PENDING =
      "SELECT id, binding, agent_id, requested_at FROM approvals WHERE approved IS NULL AND expires_at > ?";

  @Override
  public Optional<Approval> byId(String id) {
    return locked("id = ?", id).stream().findFirst();
  }

  @Override
  public Optional<Approval> byBinding(String binding) {
    table.lock(LockKey.Kind.BINDING.of(binding));
    // '!' is the character after the space.
    return table.one(
        SELECT + "binding >= ? AND binding < ?", ApprovalTable::approval, binding, binding + "!");
  }

  @Override
  public List<Pending> pending() {
    return table.list(
        SELECT_PENDING + " ORDER BY requested_at, id",
        row ->
            new Pending(SqlTable.text(row, "id"), SqlTable.time(row, "requested_at"), asker(row)),
        table.now());
  }

  @Override
  public List<CallerKey> askers(String agentId) {
    table.lock(LockKey.Kind.INBOX.of(agentId));
    return table.list(
        SELECT_PENDING + " AND agent_id = ?", ApprovalTable::asker, table.now(), agentId);
  }

  @Override
  public List<String> withDetails() {
    return table.list(
        "SELECT id FROM approvals WHERE subject IS NOT NULL", row -> SqlTable.text(row, "id"));
  }

  @Override
  public List<Approval> expired() {
    return locked("expires_at <= ? LIMIT " + BATCH, table.now());
  }

  @Override
  public void add(Approval approval, CallerKey asker) {
    table.update(
        """
        INSERT INTO approvals (id, binding, agent_id, requested_at, expires_at, preview_hash, subject)
        VALUES (?, ?, ?, ?, ?, ?, ?)
        """,
        approval.id(),
        String.join(" ", approval.binding(), asker.tokenId(), asker.actorId()),
        approval.agentId(),
        approval.requestedAt(),
        approval.expiresAt(),
        approval.previewHash(),
        approval.details());
  }

  @Override
  public void answer(String id, Approval.Answer answer, Instant expiresAt) {
    table.update(
        "UPDATE approvals SET approved = ?, answered_by = ?, why = ?, expires_at = ? WHERE id = ?",
        answer.approved() ? 1 : 0,
        answer.by(),
        answer.why(),
        expiresAt,
        id);
    if (!answer.approved()) {
      table.update("UPDATE approvals SET subject = NULL WHERE id = ?", id);
    }
  }

  @Override
  public void remove(String id) {
    table.update("DELETE FROM approvals WHERE id = ?", id);
  }

  private List<Approval> locked(String condition, Object value) {
    return table.listLocked(
        found -> LockKey.Kind.BINDING.of(found.binding()),
        SELECT + condition,
        ApprovalTable::approval,
        value);
  }

  private static String[] bindingAndAsker(ResultSet row) throws SQLException {
    String[] parts = SqlTable.text(row, "binding").split(" ", 3);
    return parts.length == 3 ? parts : new String[] {parts[0], "", ""};
  }

  private static CallerKey asker(ResultSet row) throws SQLException {
    String[] parts = bindingAndAsker(row);
    return new CallerKey(SqlTable.text(row, "agent_id"), parts[1], parts[2]);
  }

  private static Approval approval(ResultSet row) throws SQLException {
    String by = SqlTable.optionalText(row, "answered_by");
    return new Approval(
        SqlTable.text(row, "id"),
        bindingAndAsker(row)[0],
        SqlTable.text(row, "agent_id"),
        SqlTable.time(row, "requested_at"),
        SqlTable.time(row, "expires_at"),
        SqlTable.optionalText(row, "preview_hash"),
        SqlTable.optionalText(row, "subject"),
        by == null
            ? null
            : new Approval.Answer(
                row.getInt("approved") == 1, by, SqlTable.optionalText(row, "why")));
  }
}
