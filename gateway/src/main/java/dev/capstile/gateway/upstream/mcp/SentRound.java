package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.rpc.OutgoingRequest;
import dev.capstile.gateway.rpc.RpcResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** One round of a request that a server may be working on. */
final class SentRound {
  /**
   * A server that reports progress for ever still frees its caller, after a very long build's time.
   */
  private static final Duration LONGEST = Duration.ofHours(1);

  private final UpstreamRequest forwarded;
  private final OutgoingRequest request;
  private final AtomicInteger openQuestions = new AtomicInteger();
  private final long sent = System.nanoTime();
  private volatile long timedFrom = sent;
  private volatile boolean begun;

  SentRound(UpstreamRequest forwarded, OutgoingRequest request) {
    this.forwarded = forwarded;
    this.request = request;
  }

  UpstreamRequest forwarded() {
    return forwarded;
  }

  OutgoingRequest request() {
    return request;
  }

  /** Waits for the request's timeout, which starts again with progress and after a question. */
  Optional<RpcResponse> await() {
    Optional<RpcResponse> answer = Optional.empty();
    for (Duration left = forwarded.timeout();
        answer.isEmpty() && left.isPositive();
        left = left()) {
      answer = request.await(left);
    }
    return answer;
  }

  /** Whether the server has shown that it began the work, by reporting progress or by asking. */
  boolean hasBegun() {
    return begun;
  }

  void markBegun() {
    begun = true;
  }

  void progressed() {
    markBegun();
    long now = System.nanoTime();
    if (now - sent < LONGEST.toNanos()) {
      timedFrom = now;
    }
  }

  void questionAsked() {
    openQuestions.incrementAndGet();
  }

  void questionEnded() {
    timedFrom = System.nanoTime();
    openQuestions.decrementAndGet();
  }

  private Duration left() {
    return openQuestions.get() > 0
        ? forwarded.timeout()
        : forwarded.timeout().minusNanos(System.nanoTime() - timedFrom);
  }
}
