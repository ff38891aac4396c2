package dev.capstile.gateway.upstream.oauth;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of one sign-in. Times are milliseconds by the ledger's clock.
 *
 * @param signedInAt stays the same when the tokens are renewed
 * @param renewAt shortly before the access token expires
 */
record HeldTokens(
    TokenTerms terms,
    String access,
    @Nullable String refresh,
    long signedInAt,
    long renewAt,
    long expiresAt) {

  List<String> secrets() {
    return Stream.of(access, refresh, terms.client().secret()).filter(Objects::nonNull).toList();
  }

  @Override
  public String toString() {
    return "tokens from " + terms.issuer().name();
  }
}
