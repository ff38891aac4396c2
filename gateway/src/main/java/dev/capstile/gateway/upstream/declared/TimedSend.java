package dev.capstile.gateway.upstream.declared;

import dev.capstile.gateway.rpc.Alarms;
import dev.capstile.gateway.upstream.setting.LateAnswer;
import dev.capstile.gateway.upstream.setting.Timeouts;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.json.MessageBuffer;
import dev.capstile.internal.tool.ToolInvocation;
import dev.capstile.internal.tool.ToolReply;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A delivery under way. It has a thread of its own, so that one timeout bounds all of it, from
 * looking up a name to the last byte of a dripping answer.
 */
final class TimedSend {
  private final PreparedRequest request;
  private final CompletableFuture<ToolReply> answer = new CompletableFuture<>();

  /** Set by whichever comes first, sending or giving up; so "never sent" is certain. */
  private final AtomicBoolean decided = new AtomicBoolean();

  TimedSend(PreparedRequest request) {
    this.request = request;
  }

  /**
   * {@code lateWaits} has a permit for each call that may still be listened to after its timeout.
   */
  ToolReply run(ToolInvocation invocation, Duration timeout, Semaphore lateWaits) {
    if (invocation.cancellable()) {
      invocation.cancellation().whenCancelled(() -> giveUp("the call was cancelled"));
    }
    if (!answer.isDone()) {
      Thread.startVirtualThread(() -> send(invocation.memory()));
    }
    if (await(timeout)) {
      return answer.join();
    }
    String why = "no answer came within " + Timeouts.spell(timeout);
    if (!stopUnsent(why)
        && request.outlivesTimeout()
        && !invocation.cancellable()
        && lateWaits.tryAcquire()) {
      return new ToolReply.Lost(request.subject() + ": " + why, listenOn(lateWaits));
    }
    giveUp(why);
    return answer.join();
  }

  private void send(MemoryBudget.Reservation memory) {
    try {
      ToolReply reply;
      try (var output = new MessageBuffer(memory.caller())) {
        reply = request.send(() -> decided.compareAndSet(false, true), output);
        output.memory().moveTo(memory);
      }
      answer.complete(reply);
    } catch (InterruptedException | RuntimeException | Error e) {
      // An exception's message may quote a secret.
      giveUp("the call failed with " + e.getClass().getName());
    }
  }

  private CompletionStage<ToolReply> listenOn(Semaphore lateWaits) {
    return LateAnswer.await(
        answer,
        Timeouts.LATE,
        _ -> {
          giveUp("no answer came");
          lateWaits.release();
        });
  }

  /** Ends the call, unless it has its answer. */
  void giveUp(String why) {
    if (!stopUnsent(why)
        && answer.complete(new ToolReply.Lost(request.subject() + ": " + why, null))) {
      request.abort();
    }
  }

  /** Whether nothing had been sent, in which case nothing will be. */
  private synchronized boolean stopUnsent(String why) {
    if (!decided.compareAndSet(false, true)) {
      return false;
    }
    if (answer.complete(new ToolReply.NotReached(request.subject() + " was not reached: " + why))) {
      request.abort();
    }
    return true;
  }

  private boolean await(Duration time) {
    try {
      return Alarms.endsWithin(answer, time).get();
    } catch (InterruptedException e) {
      giveUp("the wait for it was interrupted");
      Thread.currentThread().interrupt();
      return true;
    } catch (ExecutionException e) {
      return false;
    }
  }
}
