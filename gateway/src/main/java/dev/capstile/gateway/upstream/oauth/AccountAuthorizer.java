package dev.capstile.gateway.upstream.oauth;

import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.text.FieldText;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends an account's token, and works out what a server's 401 or 403 calls for. */
final class AccountAuthorizer implements Authorizer {
  /** Another process may replace the token while a request is under way, and then again. */
  private static final int MAX_RETRIES = 3;

  /** How often the ledger is asked about a server that works with no token. */
  private static final Duration RECHECK = Duration.ofSeconds(1);

  private final OAuthSettings settings;
  private final Supplier<ServerAccount> account;
  private final Supplier<String> advice;
  private volatile Instant anonymousUntil = Instant.MIN;

  /** {@code advice} says how to sign in. */
  AccountAuthorizer(
      OAuthSettings settings, Supplier<ServerAccount> account, Supplier<String> advice) {
    this.settings = settings;
    this.account = account;
    this.advice = advice;
  }

  @Override
  public Attempt attempt() {
    return new Tries();
  }

  @Override
  public long version() {
    try {
      return account.get().stored().map(HeldTokens::signedInAt).orElse(0L);
    } catch (StoreException e) {
      return 0;
    }
  }

  private final class Tries implements Attempt {
    private @Nullable HeldTokens sent;
    private int retries;
    private boolean renewed;

    @Override
    public Map<String, String> headers() throws SignInException, InterruptedException {
      if (retries == 0 && Instant.now().isAfter(anonymousUntil)) {
        try {
          sent = account.get().current().orElse(null);
        } catch (TokenEndpoint.Refused e) {
          throw withAdvice(e);
        } catch (StoreException e) {
          if (settings.declared()) {
            throw ledgerFailure();
          }
          // Most servers need no token, and one that does will say so.
        }
        if (sent == null && !settings.declared()) {
          anonymousUntil = Instant.now().plus(RECHECK);
        }
      }
      return sent == null ? Map.of() : Map.of("Authorization", "Bearer " + sent.access());
    }

    @Override
    public boolean refused(int status, @Nullable String header)
        throws SignInException, InterruptedException {
      Optional<BearerChallenge> offered = BearerChallenge.parse(header);
      BearerChallenge challenge = offered.orElse(BearerChallenge.NONE);
      boolean lacksScope = challenge.wantsMoreScope() && (status == 401 || status == 403);
      if (status != 401 && !lacksScope) {
        return false;
      }
      anonymousUntil = Instant.MIN;
      try {
        ServerAccount mine = account.get();
        HeldTokens latest = mine.stored().orElse(null);
        if (latest != null && !latest.equals(sent) && retries < MAX_RETRIES) {
          return retryWith(mine.current());
        }
        if (latest == null && offered.isEmpty() && !settings.declared() && settings.hasHeaders()) {
          return false;
        }
        return (lacksScope && latest != null)
            ? widen(mine, latest, challenge.scopes())
            : replace(mine, latest, challenge);
      } catch (TokenEndpoint.Refused e) {
        throw withAdvice(e);
      } catch (StoreException e) {
        throw ledgerFailure();
      }
    }

    private boolean replace(
        ServerAccount mine, @Nullable HeldTokens latest, BearerChallenge challenge)
        throws SignInException, InterruptedException {
      if (!renewed && mine.canRenew(latest)) {
        renewed = true;
        return retryWith(mine.renew(latest));
      }
      if (settings.clientCredentials()) {
        throw new SignInException("it refuses the token that its client credentials obtain");
      }
      if (settings.scopes().isEmpty()) {
        mine.want(challenge.scopes());
      }
      throw new SignInException(
          (latest == null ? "it needs a sign-in" : "it refuses its token") + advice.get());
    }

    /** With no person to consent, configured scopes are the most that is asked for. */
    private boolean widen(ServerAccount mine, HeldTokens latest, List<String> scopes)
        throws SignInException, InterruptedException {
      String lack =
          scopes.isEmpty() ? "more scope" : "the scope " + FieldText.clip(String.join(" ", scopes));
      if (latest.terms().scopes().containsAll(scopes)) {
        throw withAdvice(
            new SignInException("this call needs " + lack + ", which its issuer has not granted"));
      }
      if (settings.clientCredentials() && (renewed || !settings.scopes().isEmpty())) {
        throw new SignInException("this call needs " + lack + "; add it to 'scopes' under 'oauth'");
      }
      mine.want(scopes);
      if (!settings.clientCredentials()) {
        throw new SignInException("this call needs a sign-in with " + lack + advice.get());
      }
      renewed = true;
      return retryWith(mine.renew(latest));
    }

    private boolean retryWith(Optional<HeldTokens> tokens) throws SignInException {
      retries++;
      sent = tokens.orElseThrow(() -> new SignInException("its sign-in has ended" + advice.get()));
      return true;
    }

    private SignInException withAdvice(SignInException e) {
      return settings.clientCredentials() ? e : new SignInException(e.getMessage() + advice.get());
    }

    private SignInException ledgerFailure() {
      return new SignInException("its sign-in cannot be read from the ledger");
    }
  }
}
