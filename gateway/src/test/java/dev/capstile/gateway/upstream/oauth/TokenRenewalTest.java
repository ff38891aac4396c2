package dev.capstile.gateway.upstream.oauth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.config.StoreLocation;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.store.SignInRow;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.internal.open.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Renewals that meet a killed process, a caller who gives up, and a logout. */
class TokenRenewalTest {
  private static final String ACCOUNT = "account";
  private static final HeldTokens OLD = tokens("old");
  private static final HeldTokens FRESH = tokens("fresh");

  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private Store ledger;
  private SignInStore store;
  private TokenRenewal renewal;

  @BeforeEach
  void signIn(@TempDir Path folder) {
    ledger = Stores.open(new StoreLocation.Sqlite(folder.resolve("ledger.db")));
    YamlNode entry = Yaml.literal("notes", Map.of("url", "https://notes.example/mcp"), folder);
    store =
        new SignInStore(
            ledger,
            OAuthSettings.read("notes", entry, new SecretSettings(entry, folder)).orElseThrow());
    renewal = new TokenRenewal(store, threads);
    ledger.journal().run(commit -> store.putTokens(commit, ACCOUNT, OLD));
  }

  @AfterEach
  void close() {
    threads.close();
    ledger.close();
  }

  @Test
  void theLockOfAKilledProcessIsWaitedOut() throws Exception {
    String lock = store.id("lock", ACCOUNT);
    Duration left = Duration.ofMillis(300);
    Instant free =
        ledger
            .journal()
            .commit(
                commit -> {
                  store.put(commit, lock, "killed", left);
                  return commit.now().plus(left).minusMillis(1);
                });

    assertThat(
            renewal.renew(ACCOUNT, OLD, () -> store.now().isAfter(free) ? FRESH : tokens("early")))
        .contains(FRESH);
  }

  @Test
  void theIssuersAnswerIsKeptAfterItsCallerGaveUp() {
    Thread caller = Thread.currentThread();
    var answer = new CompletableFuture<HeldTokens>();
    TokenRenewal.Source slow =
        () -> {
          caller.interrupt();
          return answer.join();
        };
    assertThatThrownBy(() -> renewal.renew(ACCOUNT, OLD, slow))
        .isInstanceOf(InterruptedException.class);
    answer.complete(FRESH);
    threads.close();

    assertThat(store.find(ACCOUNT, HeldTokens.class)).contains(FRESH);
  }

  @Test
  void aLogoutDuringARenewalStands() throws Exception {
    TokenRenewal.Source overtaken =
        () -> {
          ledger.journal().run(commit -> commit.signIns().remove(ACCOUNT));
          return FRESH;
        };

    assertThat(renewal.renew(ACCOUNT, OLD, overtaken)).isEmpty();
    assertThat(store.anyAccount()).isEmpty();
  }

  @Test
  void tokensThatAreMovedToAnotherAccountDoNotOpen() {
    String sealed = ledger.signIns().byId(ACCOUNT).orElseThrow().sealed();
    ledger
        .journal()
        .run(commit -> commit.signIns().put(new SignInRow("other", null, sealed, null)));

    assertThat(store.find("other", HeldTokens.class)).isEmpty();
  }

  private static HeldTokens tokens(String name) {
    var client = new OAuthClient("gate", null, OAuthClient.NONE);
    var terms =
        new TokenTerms(
            IssuerMetadata.assumedAt("https://notes.example"),
            client,
            "https://notes.example/mcp",
            List.of());
    return new HeldTokens(terms, name + " access", name + " refresh", 1, 2, 3);
  }
}
