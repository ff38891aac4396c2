package dev.capstile.e2e.writes;

import dev.capstile.e2e.support.ServeProcess;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Callers who pay new invoices, repeat each other's keys, and retry what got no final answer. */
final class RetryingCallers {
  /** Few enough that a repeat often meets its first call still running. */
  private static final int RECENT_KEYS = 8;

  /** An answer that reached a caller. */
  record Heard(String key, JsonNode answer) {}

  private final PaymentFixture bank;
  private final Random random;
  private final AtomicInteger keys = new AtomicInteger();
  private final AtomicInteger calls = new AtomicInteger();
  private final Queue<Heard> heard = new ConcurrentLinkedQueue<>();
  private final Set<String> unanswered = ConcurrentHashMap.newKeySet();
  private final Queue<String> retries = new ConcurrentLinkedQueue<>();

  RetryingCallers(PaymentFixture bank, Random random) {
    this.bank = bank;
    this.random = random;
  }

  /** The next gateway gets a retry of each key that has no final answer. */
  void queueRetries() {
    retries.clear();
    retries.addAll(unanswered);
  }

  /** Makes a retry, a repeat or a new payment. */
  void callOnce(ServeProcess gateway) throws InterruptedException {
    String retry = random.nextBoolean() ? retries.poll() : null;
    pay(gateway, retry == null ? newOrRecentKey() : retry);
  }

  /** Makes one attempt, and says whether its answer is final. */
  boolean pay(ServeProcess gateway, String key) throws InterruptedException {
    calls.incrementAndGet();
    try {
      JsonNode answer = bank.pay(gateway, key).body();
      heard.add(new Heard(key, answer));
      if (!isInProgress(answer) && !isUnavailable(answer)) {
        unanswered.remove(key);
        return true;
      }
    } catch (IOException cutOff) {
      // As for any caller, nothing tells whether the write was made.
    }
    unanswered.add(key);
    return false;
  }

  static boolean isInProgress(JsonNode answer) {
    return answer.path("reason").asString("").equals("in_progress");
  }

  static boolean isUnavailable(JsonNode answer) {
    return answer.path("reason").asString("").equals("store_unavailable");
  }

  private String newOrRecentKey() {
    int recent = keys.get() - random.nextInt(RECENT_KEYS);
    return key(recent > 0 && random.nextInt(3) == 0 ? recent : keys.incrementAndGet());
  }

  private static String key(int number) {
    return "invoice-" + number;
  }

  List<String> keys() {
    return IntStream.rangeClosed(1, keys.get()).mapToObj(RetryingCallers::key).toList();
  }

  int calls() {
    return calls.get();
  }

  List<Heard> heard() {
    return List.copyOf(heard);
  }
}
