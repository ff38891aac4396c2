package dev.capstile.service.token;

import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.Token;
import org.jspecify.annotations.Nullable;

/**
 * A token with its run rebuilt.
 *
 * @param run null if it has none
 */
record Login(Token token, @Nullable ActiveRun run) {
  /** A token without terms takes about as much memory as this many characters of them. */
  private static final int TERMS_PER_TOKEN = 64;

  static Login of(Token token, @Nullable ActiveRun above) {
    Token.StoredRun stored = token.run();
    return new Login(
        token,
        stored == null
            ? null
            : new ActiveRun(stored.id(), RunSpec.decode(stored.terms()), token.expiresAt(), above));
  }

  /** Its size, counted in plain tokens. The runs above it are shared, and counted on their own. */
  int weight() {
    Token.StoredRun stored = token.run();
    return 1 + (stored == null ? 0 : stored.terms().length() / TERMS_PER_TOKEN);
  }
}
