package dev.capstile.ledger.internal.tables;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.ChangedBy;
import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.internal.store.OperatorCredentialWriter;
import dev.capstile.internal.store.OperatorRole;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The table {@code passes}, which holds the operators' credentials. */
public record OperatorCredentialTable(SqlTable table) implements OperatorCredentialWriter {
  static final String BY_HASH = "SELECT * FROM passes WHERE secret_hash = ?";
  static final String ALL = "SELECT * FROM passes ORDER BY created_at, pass_id";

  @Override
  public Optional<OperatorCredential> byHash(String hash) {
    return table.one(BY_HASH, OperatorCredentialTable::credential, hash);
  }

  @Override
  public List<OperatorCredential> all() {
    return table.list(ALL, OperatorCredentialTable::credential);
  }

  @Override
  public void add(OperatorCredential credential, String hash) {
    table.update(
        """
        INSERT INTO passes (pass_id, secret_hash, kind, operator, key_id, created_by, created_at,
          expires_at, operator_role, operator_groups)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        credential.id(),
        hash,
        credential.kind().code(),
        credential.operator(),
        credential.keyId(),
        credential.created().by(),
        credential.created().at(),
        credential.expiresAt(),
        credential.role().code(),
        Json.write(credential.groups()));
  }

  @Override
  public void revoke(String id, ChangedBy change) {
    table.update(
        "UPDATE passes SET revoked_by = ?, revoked_at = ? WHERE pass_id = ?",
        change.by(),
        change.at(),
        id);
  }

  @Override
  public void eraseExpired() {
    table.update(
        "DELETE FROM passes WHERE kind IN ('link', 'session') AND expires_at <= ?", table.now());
  }

  static OperatorCredential credential(ResultSet row) throws SQLException {
    String role = SqlTable.addedText(row, "operator_role");
    return new OperatorCredential(
        SqlTable.text(row, "pass_id"),
        OperatorCredential.Kind.valueOf(SqlTable.text(row, "kind").toUpperCase(Locale.ROOT)),
        SqlTable.text(row, "operator"),
        role == null ? OperatorRole.ADMIN : OperatorRole.valueOf(role.toUpperCase(Locale.ROOT)),
        requireNonNullElse(SqlTable.addedTexts(row, "operator_groups"), List.of()),
        SqlTable.optionalText(row, "key_id"),
        SqlTable.created(row),
        SqlTable.time(row, "expires_at"),
        SqlTable.revoked(row));
  }
}
