package dev.capstile.ledger.internal.tables;

import dev.capstile.internal.store.Token;
import dev.capstile.internal.store.TokenReader;
import dev.capstile.ledger.internal.sql.Snapshots;
import java.util.List;
import java.util.Optional;

/** Reads tokens from snapshots, so that a login never waits for a commit. */
public record SqlTokenReader(Snapshots snapshots) implements TokenReader {

  @Override
  public Optional<Token> byHash(String hash) {
    return snapshots.require(
        sql -> sql.one("SELECT * FROM tokens WHERE secret_hash = ?", TokenTable::token, hash));
  }

  @Override
  public Optional<Token> byId(String id) {
    return snapshots.require(
        sql -> sql.one("SELECT * FROM tokens WHERE token_id = ?", TokenTable::token, id));
  }

  @Override
  public List<Token> all() {
    return snapshots.require(
        sql -> sql.list("SELECT * FROM tokens ORDER BY created_at, token_id", TokenTable::token));
  }

  @Override
  public long revocations() {
    String count = "SELECT total FROM token_revocations";
    return snapshots.require(sql -> sql.list(count, row -> row.getLong(1)).getFirst());
  }
}
