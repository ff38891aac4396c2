package dev.capstile.gateway.door.mcp.http;

import dev.capstile.gateway.door.mcp.Backchannel;
import dev.capstile.gateway.door.mcp.McpSession;
import dev.capstile.gateway.rpc.Answer;
import dev.capstile.gateway.rpc.Handler;
import dev.capstile.gateway.rpc.Message;
import dev.capstile.internal.call.Exchange;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One request, answered on a thread of its own. It is either cancelled or answered, never both. */
final class RunningRequest implements Backchannel {
  final Message.Request request;
  final Exchange exchange = new Exchange();

  /** Completes when the door is done with the request. */
  final CompletableFuture<Message> done = new CompletableFuture<>();

  /** Completes as soon as there is nothing more to wait for before responding. */
  final CompletableFuture<Void> settled = new CompletableFuture<>();

  private final ResponseOutlet outlet;
  private final @Nullable LegacyQuestions questions;
  private final AtomicBoolean taken = new AtomicBoolean();

  /** Only a legacy client takes {@code questions}. */
  RunningRequest(
      Message.Request request, ResponseOutlet outlet, @Nullable LegacyQuestions questions) {
    this.request = request;
    this.outlet = outlet;
    this.questions = questions;
  }

  void start(McpSession session, McpCaller caller) {
    Thread.startVirtualThread(
        () -> {
          done.complete(
              Handler.replyTo(
                  request, () -> session.answer(request, caller.requester(), this, exchange)));
          settled.complete(null);
        });
  }

  /** Means nothing once the answer is being written, as it may be that answer's echo. */
  void cancel() {
    if (taken.compareAndSet(false, true)) {
      exchange.abandon();
      settled.complete(null);
    }
  }

  /** The answer, once the request is settled, unless it was cancelled. */
  Optional<Message> take() {
    return taken.compareAndSet(false, true) ? Optional.of(done.join()) : Optional.empty();
  }

  @Override
  public void tell(String method, JsonNode params) {
    if (!taken.get()) {
      outlet.post(new Message.Notification(method, params));
    }
  }

  @Override
  public Answer ask(String method, JsonNode params, Exchange wanted) {
    return questions == null || taken.get()
        ? new Answer.Unsent("the client takes no requests")
        : questions.ask(method, params, outlet, wanted);
  }
}
