package dev.capstile.insight.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Ids;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.NewEntries;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.internal.store.Store;
import dev.capstile.ledger.internal.sqlite.SqliteStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real ledger with a clock that is moved by hand, and one webhook. */
abstract class AlertFixture {
  static final String SECRET =
      "whsec_" + Base64.getEncoder().encodeToString("k".repeat(32).getBytes(UTF_8));

  private final AtomicReference<Instant> now =
      new AtomicReference<>(Instant.parse("2030-01-01T00:00:00Z"));
  final Clock clock = ((InstantSource) now::get).withZone(ZoneOffset.UTC);
  @TempDir Path folder;
  Store store;
  WebhookReceiver receiver;
  WebhookSender sender;
  AlertSettings settings;

  @BeforeEach
  void start() throws IOException {
    store = open();
    receiver = new WebhookReceiver();
    sender = new WebhookSender();
    configure(Map.of("secret", SECRET));
  }

  @AfterEach
  void stop() {
    receiver.close();
    store.close();
  }

  Store open() {
    return SqliteStore.open(folder.resolve("ledger.db"), clock);
  }

  void configure(Map<String, Object> webhook) {
    Map<String, Object> all = new HashMap<>(webhook);
    all.putIfAbsent("url", receiver.url());
    var section = Map.of("webhooks", Map.of("ops", all), "burst", Map.of("blocks", 3));
    settings = AlertSettings.read(Yaml.literal("alerts", section, folder));
  }

  void pass(Duration time) {
    now.updateAndGet(was -> was.plus(time));
  }

  static CallRecord call(String agent, String tool) {
    return new CallRecord(
        Ids.next("call"),
        "http",
        agent,
        tool,
        "write",
        "hash",
        Map.of(),
        false,
        "policy",
        Map.of("args", Map.of("card", "PRIVATE")));
  }

  static ChainEntry blocked(String agent, String tool, Reason reason) {
    return new ChainEntry.Answered(
        call(agent, tool),
        new RecordedOutcome("blocked", reason.code(), Duration.ZERO, Map.of("message", "PRIVATE")));
  }

  void block(String agent, Reason reason) {
    store.journal().append(blocked(agent, "shop__refund", reason));
  }

  /** Follows the audit to its end, and returns all the alerts so far. */
  List<Alert> follow() {
    NewEntries news;
    do {
      news = store.alerts().newEntries();
      AuditFollower.follow(store.journal(), news, settings);
    } while (news.more());
    return store.alerts().all().stream().map(Alert::of).toList();
  }

  boolean deliver() throws InterruptedException {
    return new AlertDispatcher(store.journal(), sender).deliverNext(settings.webhooks().getFirst());
  }
}
