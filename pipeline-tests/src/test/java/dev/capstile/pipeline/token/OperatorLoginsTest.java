package dev.capstile.pipeline.token;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.store.AuditCursor;
import dev.capstile.internal.store.AuditFilter;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import dev.capstile.service.token.CredentialOperations;
import dev.capstile.service.token.OperatorCredentials;
import dev.capstile.service.token.OperatorLogins;
import dev.capstile.service.token.TokenLogins;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Operators' passes on a real ledger, under a clock that the test moves. */
class OperatorLoginsTest {
  @TempDir Path folder;
  private final AtomicReference<Instant> now =
      new AtomicReference<>(Instant.parse("2027-01-01T00:00:00Z"));
  private Store store;
  private CredentialOperations passes;
  private OperatorLogins logins;

  @BeforeEach
  void open() {
    InstantSource time = now::get;
    Clock clock = time.withZone(ZoneOffset.UTC);
    store = SqliteStore.open(folder.resolve("ledger.db"), clock);
    passes = new CredentialOperations(store.journal());
    logins = new TokenLogins(store.tokens(), store.journal(), clock).operators(store);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aLinkAKeyAndItsSessionEndOnTime() throws Refusal {
    String link = passes.createLink(new Operator("ana")).secret().reveal();
    String key =
        passes
            .createKey(new Operator("root"), new Operator("ana"), Duration.ofHours(1), false)
            .secret()
            .reveal();
    String cookie = logins.signIn(key, "peer").cookie();

    pass(OperatorCredentials.LINK_TTL);
    assertThatThrownBy(() -> logins.signIn(link, "peer")).isInstanceOf(Refusal.class);
    assertThat(logins.session(cookie)).isPresent();

    pass(Duration.ofMinutes(45));
    assertThatThrownBy(() -> logins.signIn(key, "peer")).isInstanceOf(Refusal.class);
    assertThat(logins.session(cookie)).isEmpty();
  }

  @Test
  void aKeyForTheMetricsCannotSignIn() {
    String key =
        passes
            .createKey(new Operator("root"), new Operator("scraper"), Duration.ofDays(1), true)
            .secret()
            .reveal();
    assertThatThrownBy(() -> logins.signIn(key, "peer")).isInstanceOf(Refusal.class);
    assertThat(logins.session(key)).isEmpty();
  }

  @Test
  void aKeyIsNoCookie() {
    assertThat(
            logins.session(
                passes
                    .createKey(new Operator("root"), new Operator("ana"), Duration.ofDays(1), false)
                    .secret()
                    .reveal()))
        .isEmpty();
  }

  @Test
  void noSecretReachesTheLedgersFiles() throws Refusal, IOException {
    String key =
        passes
            .createKey(new Operator("root"), new Operator("ana"), Duration.ofDays(1), false)
            .secret()
            .reveal();
    OperatorLogins.Session session = logins.signIn(key, "peer");

    var stored = new StringBuilder();
    for (Path file : store.files().stream().filter(Files::isRegularFile).toList()) {
      stored.append(Files.readString(file, StandardCharsets.ISO_8859_1));
    }
    assertThat(stored)
        .contains(session.credential().id())
        .doesNotContain(key, session.cookie(), session.proof().reveal());
  }

  @Test
  void failedSignInsAddFewEventsHoweverManyThereAre() {
    for (int i = 0; i < 100; i++) {
      assertThatThrownBy(() -> logins.signIn("guess", "peer")).isInstanceOf(Refusal.class);
    }
    store.journal().run(ledger -> {});
    assertThat(store.audit().events(AuditFilter.ALL).page(AuditCursor.START, 100).rows())
        .hasSize(5);
  }

  private void pass(Duration time) {
    now.updateAndGet(before -> before.plus(time));
  }
}
