package dev.capstile.pipeline.token;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.store.Transaction;
import dev.capstile.ledger.Database;
import dev.capstile.service.token.TokenLogins;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class FailedLoginsTest extends TokenFixture {
  private static final Duration PERIOD = Duration.ofMinutes(10);

  @Test
  void eventSaysFromWhereWhyAndWhichToken() {
    var expired = create();
    var revoked = create();
    tokens.revokeToken(new Operator("operator"), revoked.token().id());
    advance(TTL);

    Arrays.asList(
            null, "junk", foreignToken(), expired.secret().reveal(), revoked.secret().reveal())
        .forEach(this::refusalOf);

    assertThat(events("login_failed"))
        .extracting(ChainEntry.Event::detail)
        .containsExactly(
            Map.of("peer", PEER, "why", "missing"),
            Map.of("peer", PEER, "why", "malformed"),
            Map.of("peer", PEER, "why", "unknown"),
            Map.of("peer", PEER, "why", "expired", "tokenId", expired.token().id()),
            Map.of("peer", PEER, "why", "revoked", "tokenId", revoked.token().id()));
  }

  @Test
  void dayOfFloodingIsFullyCountedInUnderAMegabyte() throws Exception {
    for (int period = 0; period < 144; period++) {
      for (int i = 0; i < 50; i++) {
        refusalOf("junk", i + "f".repeat(200));
        logins.tidy();
      }
      advance(PERIOD);
    }
    logins.tidy();

    assertThat(events("login_failed")).hasSize(144 * 5);
    assertThat(counts()).hasSize(144).containsOnly(45L);
    if (database == Database.SQLITE) {
      close();
      assertThat(Files.size(place.ownFile())).isLessThan(1_000_000);
    }
  }

  @Test
  void closingWritesWhatWasOnlyCounted() {
    for (int i = 0; i < 8; i++) {
      refusalOf("junk");
    }
    assertThat(counts()).isEmpty();
    logins.close();
    assertThat(counts()).containsExactly(3L);
  }

  @Test
  void failuresThatTheLedgerRefusedAreCountedLater() {
    var down = new AtomicBoolean(true);
    var journal =
        new Journal() {
          @Override
          public <T> CompletableFuture<T> submit(Function<Transaction, T> work) {
            return down.get()
                ? CompletableFuture.failedFuture(new StoreException("disk full", null))
                : gateway.journal().submit(work);
          }
        };
    logins = new TokenLogins(gateway.tokens(), journal, clock);
    for (int i = 0; i < 8; i++) {
      refusalOf("junk");
    }
    advance(PERIOD);
    logins.tidy();

    down.set(false);
    logins.tidy();

    assertThat(counts()).containsExactly(8L);
  }

  private List<Long> counts() {
    return events("logins_failed").stream()
        .map(event -> ((Number) event.detail().get("count")).longValue())
        .toList();
  }
}
