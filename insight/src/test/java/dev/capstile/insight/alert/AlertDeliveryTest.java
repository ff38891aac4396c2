package dev.capstile.insight.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.capstile.call.Reason;
import dev.capstile.internal.store.QueuedAlert;
import dev.capstile.internal.store.QueuedAlert.State;
import dev.capstile.internal.store.Store;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

final class AlertDeliveryTest extends AlertFixture {
  @Test
  void officialLibraryVerifiesAnAlertUnderEitherSecret() throws Exception {
    String next = "whsec_" + "n".repeat(32);
    configure(Map.of("secret", List.of(SECRET, next)));
    store.journal().append(blocked("bot", "café", Reason.LIMIT_REACHED));
    follow();

    assertThat(deliver()).isTrue();

    WebhookReceiver.Post post = receiver.posts.getFirst();
    new com.standardwebhooks.Webhook(SECRET).verify(post.body(), post.headers());
    new com.standardwebhooks.Webhook(next).verify(post.body(), post.headers());
    assertThatThrownBy(
            () ->
                new com.standardwebhooks.Webhook(SECRET).verify(post.body() + " ", post.headers()))
        .isInstanceOf(WebhookVerificationException.class);
    assertThat(post.json().propertyNames()).containsExactly("type", "timestamp", "data");
    assertThat(post.body()).contains("\"limit.reached\"", "café").doesNotContain("PRIVATE");
  }

  @Test
  void agentsTextStaysTextInSlack() throws Exception {
    configure(Map.of("format", "slack"));
    store
        .journal()
        .append(blocked("bot", "<!channel>\n*&*\ud800" + "x".repeat(400), Reason.LIMIT_REACHED));
    follow();
    deliver();

    JsonNode body = receiver.posts.getFirst().json();
    assertThat(body.path("text").asString()).isEqualTo("Capstile: A limit is used up");
    assertThat(body.path("blocks"))
        .allMatch(block -> block.at("/text/type").asString().equals("plain_text"));
    assertThat(body.at("/blocks/1/text/text").asString())
        .contains("&lt;!channel&gt;?*&amp;*?x")
        .endsWith("x…");
  }

  @Test
  void failedAlertWaitsLongerEachTimeUnderOneIdUntilItIsGivenUp() throws Exception {
    queueOne();
    receiver.status = 500;
    List<Duration> pauses = new ArrayList<>();
    for (deliver(); only().state() == State.QUEUED; deliver()) {
      deliver();
      pauses.add(Duration.between(clock.instant(), only().dueAt()));
      pass(pauses.getLast());
    }

    assertThat(pauses).hasSize(9).isSorted();
    assertThat(receiver.posts).hasSize(10).allMatch(post -> post.id().equals(only().id()));
    assertThat(only().error()).isEqualTo("it answered 500");
  }

  @Test
  void receiverCanAskForAPauseOrForNoMoreButCannotRedirect() throws Exception {
    queueOne();
    receiver.status = 307;
    receiver.answerHeaders = Map.of("Retry-After", "600", "Location", receiver.url() + "/moved");
    deliver();
    assertThat(receiver.posts).hasSize(1);
    assertThat(only().dueAt()).isAfterOrEqualTo(clock.instant().plusSeconds(600));

    pass(Duration.ofHours(1));
    receiver.status = 410;
    deliver();
    assertThat(only().state()).isEqualTo(State.FAILED);
  }

  @Test
  void alertOfASenderThatDiedIsSentByAnotherAndItsLateWordIsIgnored() throws Exception {
    queueOne();
    QueuedAlert lost =
        store
            .journal()
            .commit(
                ledger -> ledger.alerts().claim("ops", ledger.now().plus(AlertDispatcher.LEASE)))
            .orElseThrow();
    assertThat(deliver()).isFalse();

    pass(AlertDispatcher.LEASE);
    assertThat(deliver()).isTrue();
    store.journal().run(ledger -> ledger.alerts().finish(lost, State.QUEUED, ledger.now(), "late"));

    assertThat(only().state()).isEqualTo(State.DELIVERED);
    assertThat(receiver.posts).hasSize(1);
  }

  @Test
  void severalOnOneLedgerSendEachAlertOnce() {
    IntStream.range(0, 30).forEach(n -> block("bot" + n, Reason.LIMIT_REACHED));
    try (Store other = open();
        var _ = Alerting.start(store, () -> settings);
        var _ = Alerting.start(other, () -> settings)) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  store.alerts().all().stream()
                          .filter(alert -> alert.state() == State.DELIVERED)
                          .count()
                      == 30);
    }

    assertThat(receiver.posts)
        .hasSize(30)
        .extracting(WebhookReceiver.Post::body)
        .doesNotHaveDuplicates();
  }

  @Test
  void mistakeNamesItsCauseAndQuotesNoSecret() {
    Map.<Map<String, Object>, String>of(
            Map.of("url", "https://hooks.example/SECRET x"), "whole URL",
            Map.of("url", "hooks.example/SECRET"), "whole URL",
            Map.of("url", "https://me:SECRET@hooks.example/"), "password",
            Map.of("secret", "whsec_SECRET"), "24 to 64 bytes",
            Map.of("format", "teams"), "one of standard, slack",
            Map.of("types", "blocks"), "blocks.burst",
            Map.of(), "needs a 'secret'")
        .forEach(
            (webhook, cause) ->
                assertThatThrownBy(() -> configure(webhook))
                    .hasMessageContaining(cause)
                    .hasMessageNotContaining("SECRET"));
  }

  private void queueOne() {
    block("bot", Reason.LIMIT_REACHED);
    follow();
  }

  private QueuedAlert only() {
    assertThat(store.alerts().all()).hasSize(1);
    return store.alerts().all().getFirst();
  }
}
