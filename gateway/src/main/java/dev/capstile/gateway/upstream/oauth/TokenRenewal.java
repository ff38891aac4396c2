package dev.capstile.gateway.upstream.oauth;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.call.Ids;
import dev.capstile.internal.store.Transaction;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Replaces an account's tokens once, however many threads, processes and nodes find them stale. An
 * issuer that sees a refresh token twice may end the whole sign-in.
 */
final class TokenRenewal {
  /** Asks the issuer for tokens. */
  interface Source {
    HeldTokens fetch() throws SignInException;
  }

  /** Outlasts the request and the commit after it, and then frees the lock of a killed process. */
  private static final Duration LOCK_TIME = OAuthHttp.TIMEOUT.plusSeconds(15);

  /** A small part of an issuer's usual time to answer. */
  private static final Duration POLL = Duration.ofMillis(50);

  private final SignInStore store;
  private final ExecutorService threads;
  private final Map<String, Future<Optional<HeldTokens>>> running = new HashMap<>();

  TokenRenewal(SignInStore store, ExecutorService threads) {
    this.store = store;
    this.threads = threads;
  }

  /**
   * The tokens that follow {@code stale}; empty if the sign-in has ended. The work has a thread of
   * its own, so that a caller who gives up does not lose the issuer's answer.
   */
  Optional<HeldTokens> renew(String account, @Nullable HeldTokens stale, Source source)
      throws SignInException, InterruptedException {
    try {
      return start(account, stale, source).get();
    } catch (RejectedExecutionException e) {
      throw new SignInException("the gate is stopping");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof SignInException failure
          ? failure
          : new SignInException(
              "renewing its token failed with "
                  + requireNonNull(e.getCause()).getClass().getSimpleName());
    }
  }

  private synchronized Future<Optional<HeldTokens>> start(
      String account, @Nullable HeldTokens stale, Source source) {
    running.values().removeIf(Future::isDone);
    return running.computeIfAbsent(account, _ -> threads.submit(() -> run(account, stale, source)));
  }

  private Optional<HeldTokens> run(String account, @Nullable HeldTokens stale, Source source)
      throws SignInException, InterruptedException {
    String lock = store.id("lock", account);
    String holder = Ids.next("renewal");
    while (!threads.isShutdown()) {
      Optional<HeldTokens> current = store.find(account, HeldTokens.class);
      if (!current.equals(Optional.ofNullable(stale))) {
        return current;
      }
      if (store.find(lock, String.class).isEmpty() && tryLock(lock, holder, account, stale)) {
        try {
          return replace(account, stale, source);
        } finally {
          unlock(lock, holder);
        }
      }
      Thread.sleep(POLL);
    }
    throw new SignInException("the gate is stopping");
  }

  private boolean tryLock(String lock, String holder, String account, @Nullable HeldTokens stale) {
    return store
        .journal()
        .commit(
            commit -> {
              boolean free =
                  store.find(commit, lock, String.class).isEmpty() && holds(commit, account, stale);
              if (free) {
                store.put(commit, lock, holder, LOCK_TIME);
              }
              return free;
            });
  }

  private void unlock(String lock, String holder) {
    store
        .journal()
        .post(
            commit ->
                store
                    .find(commit, lock, String.class)
                    .filter(holder::equals)
                    .ifPresent(_ -> commit.signIns().remove(lock)));
  }

  /** A login or logout that came meanwhile stands. */
  private Optional<HeldTokens> replace(String account, @Nullable HeldTokens stale, Source source)
      throws SignInException {
    Optional<HeldTokens> fresh = fetch(stale, source);
    return store
        .journal()
        .commit(
            commit -> {
              if (holds(commit, account, stale)) {
                fresh.ifPresentOrElse(
                    tokens -> store.putTokens(commit, account, tokens),
                    () -> commit.signIns().remove(account));
              }
              return store.find(commit, account, HeldTokens.class);
            });
  }

  private static Optional<HeldTokens> fetch(@Nullable HeldTokens stale, Source source)
      throws SignInException {
    try {
      return Optional.of(source.fetch());
    } catch (TokenEndpoint.GrantEnded e) {
      if (stale == null) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private boolean holds(Transaction commit, String account, @Nullable HeldTokens tokens) {
    return store.find(commit, account, HeldTokens.class).equals(Optional.ofNullable(tokens));
  }
}
