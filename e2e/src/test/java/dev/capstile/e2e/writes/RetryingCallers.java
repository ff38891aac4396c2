package dev.capstile.e2e.writes;

import dev.capstile.e2e.support.ServeProcess;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Callers who place new orders, repeat each other's keys, and retry what got no final answer. An
 * order without a key is paid twice on purpose, by one attempt at a time.
 */
final class RetryingCallers {
  /** Few enough that a repeat often meets its first call still running. */
  private static final int RECENT_KEYS = 8;

  /** A few tries while a dead process's lease runs out. */
  private static final Duration PAUSE_FOR_LEASE = Duration.ofSeconds(2);

  private static final Duration PAUSE_FOR_OPERATOR = Duration.ofMillis(200);

  /**
   * One call.
   *
   * @param id its {@code toolCallId}
   * @param sentAt by {@link System#nanoTime}
   * @param answer a missing node if none came
   */
  record Attempt(String order, String id, long sentAt, JsonNode answer) {}

  private final PaymentFixture bank;
  private final Random random;
  private final List<PaymentKind> kinds;
  private final Consumer<Attempt> askOperator;
  private final Queue<Attempt> attempts = new ConcurrentLinkedQueue<>();
  private final Map<String, Long> retryAt = new ConcurrentHashMap<>();
  private final Set<String> paidOnce = ConcurrentHashMap.newKeySet();
  private final List<String> keys = new ArrayList<>();
  private int orders;

  /** Callers who always have a key, and need no operator. */
  RetryingCallers(PaymentFixture bank, Random random) {
    this(bank, random, List.of(PaymentKind.KEYED), _ -> {});
  }

  /** The operator is shown each attempt that is answered {@code pending} or {@code unknown}. */
  RetryingCallers(
      PaymentFixture bank, Random random, List<PaymentKind> kinds, Consumer<Attempt> askOperator) {
    this.bank = bank;
    this.random = random;
    this.kinds = kinds;
    this.askOperator = askOperator;
  }

  /** Makes a retry, a repeat or a new payment. */
  void callOnce(ServeProcess gateway) throws InterruptedException {
    pay(gateway, takeRetry().orElseGet(this::newOrRecentOrder));
  }

  /** Makes the retries that are due, and says whether every order is settled. */
  boolean retryDue(ServeProcess gateway) throws InterruptedException {
    for (int left = retryAt.size(); left > 0; left--) {
      Optional<String> order = takeRetry();
      if (order.isPresent()) {
        pay(gateway, order.get());
      }
    }
    return retryAt.isEmpty();
  }

  /** Makes one attempt, and says whether the gate had a verdict on it. */
  boolean pay(ServeProcess gateway, String order) throws InterruptedException {
    Attempt attempt = attempt(gateway, order);
    attempts.add(attempt);
    JsonNode answer = attempt.answer();
    if (isInProgress(answer) || isUnavailable(answer)) {
      retryAfter(PAUSE_FOR_LEASE, order);
      return false;
    }
    if (answer.isMissingNode()) {
      retryAfter(PAUSE_FOR_OPERATOR, order);
      return false;
    }
    if (Set.of("pending", "unknown").contains(PaymentFixture.outcome(answer))) {
      askOperator.accept(attempt);
      retryAfter(PAUSE_FOR_OPERATOR, order);
    } else if (!PaymentKind.of(order).hasKey() && paidOnce.add(order)) {
      retryAfter(Duration.ZERO, order);
    }
    return true;
  }

  private Attempt attempt(ServeProcess gateway, String order) throws InterruptedException {
    String id = UUID.randomUUID().toString();
    long sentAt = System.nanoTime();
    try {
      JsonNode answer =
          PaymentKind.of(order).hasKey()
              ? bank.pay(gateway, PaymentKind.invoiceOf(order), order, id).body()
              : bank.payOverMcp(gateway, order, id);
      return new Attempt(order, id, sentAt, answer);
    } catch (IOException cutOff) {
      // As for any caller, nothing tells whether the write was made.
      return new Attempt(order, id, sentAt, MissingNode.getInstance());
    }
  }

  static boolean isInProgress(JsonNode answer) {
    return PaymentFixture.reason(answer).equals("in_progress");
  }

  static boolean isUnavailable(JsonNode answer) {
    return PaymentFixture.reason(answer).equals("store_unavailable");
  }

  private void retryAfter(Duration pause, String order) {
    retryAt.put(order, System.nanoTime() + pause.toNanos());
  }

  private synchronized Optional<String> takeRetry() {
    long now = System.nanoTime();
    Optional<String> due =
        retryAt.keySet().stream().filter(order -> retryAt.get(order) <= now).findFirst();
    due.ifPresent(retryAt::remove);
    return due;
  }

  private synchronized String newOrRecentOrder() {
    if (!keys.isEmpty() && random.nextInt(4) == 0) {
      return keys.get(Math.max(0, keys.size() - 1 - random.nextInt(RECENT_KEYS)));
    }
    PaymentKind kind = kinds.get(++orders % kinds.size());
    String order = kind.order(orders);
    if (kind.hasKey()) {
      keys.add(order);
    }
    return order;
  }

  synchronized List<String> keys() {
    return List.copyOf(keys);
  }

  /** In the order in which they ended. */
  List<Attempt> attempts() {
    return List.copyOf(attempts);
  }
}
