package dev.capstile.service.token;

import dev.capstile.internal.store.LedgerPoller;
import dev.capstile.internal.store.SharedRead;
import dev.capstile.internal.store.Token;
import dev.capstile.internal.store.TokenReader;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * The tokens in use. Only a revocation changes a token, so one small read twice a second keeps all
 * of them true, however many there are: if anything was revoked, everything is read anew.
 */
final class TokenCache {
  /** In plain tokens: some tens of megabytes, and more than one gateway has callers. */
  private static final int CAPACITY = 50_000;

  /** Each takes a connection. With this bound, made-up tokens cannot use up all connections. */
  private static final int PARALLEL_LOOK_UPS = 4;

  /** Look-ups by hash or id, all begun after the ledger was seen to have this many revocations. */
  private record Known(
      long revocations, Map<String, SharedRead<Optional<Login>>> logins, AtomicInteger weight) {
    Known(long revocations) {
      this(revocations, new ConcurrentHashMap<>(), new AtomicInteger());
    }
  }

  private final TokenReader reader;
  private final LedgerPoller<Known> current;
  private final Semaphore lookUps = new Semaphore(PARALLEL_LOOK_UPS, true);
  private volatile Known latest = new Known(-1);

  TokenCache(TokenReader reader, Clock clock) {
    this.reader = reader;
    this.current = new LedgerPoller<>(clock, this::forgetIfRevoked);
  }

  /**
   * The token as the ledger had it at most half a second before this call.
   *
   * @throws StoreException if that cannot be told
   */
  Optional<Login> find(String hash) {
    return find(current.get(), hash, reader::byHash);
  }

  private Optional<Login> find(Known known, String key, Function<String, Optional<Token>> read) {
    var logins = known.logins();
    var earlier = logins.get(key);
    if (earlier != null) {
      return earlier.await();
    }
    var mine = new SharedRead<Optional<Login>>();
    earlier = logins.putIfAbsent(key, mine);
    if (earlier != null) {
      return earlier.await();
    }
    mine.make(() -> lookUp(key, read).flatMap(token -> rebuild(known, token)));
    if (mine.hasFailed() || mine.await().isEmpty()) {
      // Only real tokens stay, so a stranger cannot push them out.
      logins.remove(key, mine);
    } else if (known.weight().addAndGet(mine.await().orElseThrow().weight()) > CAPACITY) {
      known.weight().set(0);
      logins.clear();
    }
    return mine.await();
  }

  /** Empty if a token above it is gone, as it must never work without that one's bounds. */
  private Optional<Login> rebuild(Known known, Token token) {
    if (token.descent() == null || IssuedToken.isId(token.descent().parentId())) {
      return Optional.of(Login.of(token, null));
    }
    return find(known, token.descent().parentId(), reader::byId)
        .map(parent -> Login.of(token, parent.run()));
  }

  private Known forgetIfRevoked() {
    long revocations = reader.revocations();
    Known known = latest;
    if (known.revocations() != revocations) {
      known = new Known(revocations);
      latest = known;
    }
    return known;
  }

  private Optional<Token> lookUp(String key, Function<String, Optional<Token>> read) {
    lookUps.acquireUninterruptibly();
    try {
      return read.apply(key);
    } finally {
      lookUps.release();
    }
  }
}
