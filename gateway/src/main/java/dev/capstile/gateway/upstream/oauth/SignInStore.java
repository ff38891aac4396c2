package dev.capstile.gateway.upstream.oauth;

import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.SignInRow;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One server's encrypted rows in the ledger. Their ids depend on its name, URL and client, so a
 * token never goes to a URL other than the one that it was obtained for.
 */
final class SignInStore {
  private final Store ledger;
  private final String server;
  private @Nullable SignInCipher cipher;

  SignInStore(Store ledger, OAuthSettings settings) {
    this.ledger = ledger;
    List<String> scopes = settings.clientCredentials() ? settings.scopes() : null;
    this.server =
        ledger
            .hash()
            .of(
                Arrays.asList(
                    settings.server(),
                    settings.url().toString(),
                    settings.clientId(),
                    settings.issuer(),
                    scopes));
  }

  /** The id of the row of this kind that these values name. */
  String id(String kind, @Nullable String... values) {
    return JsonHash.SHA_256.of(List.of(server, kind, Arrays.asList(values)));
  }

  Instant now() {
    return ledger.clock().instant();
  }

  Journal journal() {
    return ledger.journal();
  }

  /** Made at first use, as most servers have no sign-in. */
  synchronized SignInCipher cipher() {
    if (cipher == null) {
      cipher = new SignInCipher(ledger.hash());
    }
    return cipher;
  }

  /** The value as last committed. */
  <T> Optional<T> find(String id, Class<T> type) {
    return ledger.signIns().byId(id).flatMap(row -> open(row, now(), type));
  }

  <T> Optional<T> find(Transaction commit, String id, Class<T> type) {
    return commit.signIns().byId(id).flatMap(row -> open(row, commit.now(), type));
  }

  /** Removes the value and returns it, so that it is used once. */
  <T> Optional<T> take(Transaction commit, String id, Class<T> type) {
    Optional<T> value = find(commit, id, type);
    commit.signIns().remove(id);
    return value;
  }

  /** Keeps the value for this time, or with null until it is removed. */
  void put(Transaction commit, String id, Object value, @Nullable Duration time) {
    Instant expiresAt = time == null ? null : commit.now().plus(time);
    commit.signIns().put(new SignInRow(id, null, cipher().seal(id, value), expiresAt));
  }

  /** Keeps the tokens of an account. */
  void putTokens(Transaction commit, String id, HeldTokens tokens) {
    commit.signIns().put(new SignInRow(id, server, cipher().seal(id, tokens), null));
  }

  /** The id of an account whose tokens are still of use; the same one for as long as it can be. */
  Optional<String> anyAccount() {
    Instant now = now();
    return ledger.signIns().ofServer(server).stream()
        .filter(
            row ->
                open(row, now, HeldTokens.class)
                    .filter(
                        tokens ->
                            tokens.refresh() != null || tokens.expiresAt() > now.toEpochMilli())
                    .isPresent())
        .map(SignInRow::id)
        .findFirst();
  }

  private <T> Optional<T> open(SignInRow row, Instant now, Class<T> type) {
    return row.isLiveAt(now) ? cipher().open(row.id(), row.sealed(), type) : Optional.empty();
  }
}
