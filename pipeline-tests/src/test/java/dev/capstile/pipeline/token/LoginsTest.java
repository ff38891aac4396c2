package dev.capstile.pipeline.token;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Credential;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.operations.Operator;
import dev.capstile.ledger.Database;
import dev.capstile.service.token.AgentTokens;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class LoginsTest extends TokenFixture {
  private static final Duration SECOND = Duration.ofSeconds(1);

  @Test
  void tokenEstablishesItsAgentAndWhatItBinds() throws Refusal {
    Identity bound =
        Identity.of("clerk").bind(Field.ACTOR_ID, "zoë").bind(Field.WORKSPACE_ID, "shop");
    var created =
        tokens.createToken(new Operator("operator"), new AgentTokens.Terms(bound, TTL, "till"));

    Identity identity = logIn(created);

    assertThat(identity.agentId()).isEqualTo("clerk");
    assertThat(identity.bound()).isEqualTo(bound.bound());
    assertThat(identity.credential().id()).isEqualTo(created.token().id());
    assertThat(commands.tokens().all()).containsExactly(created.token());
    assertThat(logIn(create()).bound()).isEmpty();
  }

  @Test
  void secretIsInNoFileOfTheLedger() throws Exception {
    var created = create();
    tokens.revokeToken(new Operator("operator"), created.token().id());
    String secret = created.secret().reveal();
    refusalOf(secret);
    refusalOf(secret + "x");
    assertThat(events("login_failed")).hasSize(2);

    var stored = new StringBuilder(created.toString());
    stored.append(events("login_failed")).append(commands.tokens().all());
    if (database == Database.SQLITE) {
      for (String name : List.of("ledger.db", "ledger.db-wal")) {
        stored.append(Files.readString(folder.resolve(name), ISO_8859_1));
      }
    }
    assertThat(stored.indexOf(secret.substring(20, 50))).isNegative();
  }

  @Test
  void tokenMadeElsewhereWorksAtOnce() throws Refusal {
    logIn(create());
    assertThat(logIn(create()).credential().isLive()).isTrue();
  }

  @Test
  void revocationElsewhereHoldsWithinASecondAndSparesOtherTokens() throws Refusal {
    var revoked = create();
    var other = create();
    Credential credential = logIn(revoked).credential();
    tokens.revokeToken(new Operator("operator"), revoked.token().id());

    advance(SECOND);

    assertThat(credential.isLive()).isFalse();
    assertThat(refusalOf(revoked.secret().reveal())).isEqualTo(Reason.UNAUTHENTICATED);
    assertThat(logIn(other).credential().isLive()).isTrue();
  }

  @Test
  void clockThatStepsBackDoesNotDelayARevocation() throws Refusal {
    var created = create();
    logIn(created);
    tokens.revokeToken(new Operator("operator"), created.token().id());
    advance(Duration.ofHours(-1));
    assertThat(refusalOf(created.secret().reveal())).isEqualTo(Reason.UNAUTHENTICATED);
  }

  @Test
  void lookUpOvertakenByARevocationIsNotKept() throws Refusal {
    var created = create();
    var other = create();
    afterLookUp =
        () -> {
          afterLookUp = () -> {};
          tokens.revokeToken(new Operator("operator"), created.token().id());
          advance(SECOND);
          assertThatCode(() -> logIn(other)).doesNotThrowAnyException();
        };
    assertThat(logIn(created).credential().isLive()).isFalse();
  }

  @Test
  void expiryHoldsToTheMillisecond() throws Refusal {
    var created = create();
    advance(TTL.minusMillis(1));
    Credential credential = logIn(created).credential();
    advance(Duration.ofMillis(1));
    assertThat(credential.isLive()).isFalse();
    assertThat(refusalOf(created.secret().reveal())).isEqualTo(Reason.UNAUTHENTICATED);
  }

  @Test
  void knownTokenIsLookedUpOnce() throws Refusal {
    var created = create();
    for (int millis = 0; millis < 2000; millis++) {
      logIn(created);
      advance(Duration.ofMillis(1));
    }
    assertThat(lookUps).hasValue(1);
    assertThat(checks).hasValue(4);
  }

  @Test
  void concurrentMissesShareOneLookUp() throws Exception {
    var created = create();
    var started = new CountDownLatch(50);
    var held = new Semaphore(0);
    afterLookUp = held::acquireUninterruptibly;
    List<Future<Identity>> identities = new ArrayList<>();
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 50; i++) {
        identities.add(
            threads.submit(
                () -> {
                  started.countDown();
                  return logIn(created);
                }));
      }
      started.await();
      held.release(50);
    }
    assertThat(identities).allMatch(login -> login.resultNow().agentId().equals("clerk"));
    assertThat(lookUps).hasValue(1);
    assertThat(checks).hasValue(1);
  }

  @Test
  void garbageCostsNoRead() {
    String real = create().secret().reveal();
    String mistyped =
        real.substring(0, 20) + (real.charAt(20) == '0' ? '1' : '0') + real.substring(21);
    for (String text :
        Arrays.asList(null, "", "x".repeat(100_000), real.substring(0, 60), mistyped)) {
      assertThat(refusalOf(text)).isEqualTo(Reason.UNAUTHENTICATED);
    }
    assertThat(lookUps).hasValue(0);
    assertThat(checks).hasValue(0);
  }

  @Test
  void unknownTokenTakesNoRoomInTheCache() {
    String foreign = foreignToken();
    assertThat(refusalOf(foreign)).isEqualTo(Reason.UNAUTHENTICATED);
    assertThat(refusalOf(foreign)).isEqualTo(Reason.UNAUTHENTICATED);
    assertThat(lookUps).hasValue(2);
  }

  @Test
  void unreadableLedgerFailsClosedUntilItIsBack() throws Exception {
    var known = create();
    var unseen = create();
    Credential credential = logIn(known).credential();

    renameTables("", "_away");
    assertThat(refusalOf(unseen.secret().reveal())).isEqualTo(Reason.STORE_UNAVAILABLE);
    advance(SECOND);
    assertThat(refusalOf(known.secret().reveal())).isEqualTo(Reason.STORE_UNAVAILABLE);
    assertThat(credential.isLive()).isFalse();
    assertThat(credential.isRevoked()).isFalse();
    assertThatThrownBy(credential::requireLive).hasMessageContaining("cannot be checked");

    renameTables("_away", "");
    advance(SECOND);
    assertThat(credential.isLive()).isTrue();
    assertThat(logIn(unseen).agentId()).isEqualTo("clerk");
  }

  private void renameTables(String oldSuffix, String newSuffix) throws SQLException {
    for (String table : List.of("tokens", "token_revocations")) {
      place.editor().run("ALTER TABLE " + table + oldSuffix + " RENAME TO " + table + newSuffix);
    }
  }
}
