package dev.capstile.gateway.door.acp;

import dev.capstile.gateway.rpc.Answer;
import dev.capstile.gateway.rpc.Arrival;
import dev.capstile.gateway.rpc.Message;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.Transport;
import dev.capstile.internal.call.Exchange;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/**
 * The editor or the agent. Unlike a peer that answers, a relay must keep messages in their order
 * and requests under their ids. Safe for concurrent use.
 */
final class Side {
  private final String name;
  private final Transport transport;
  private final Executor writer;

  /** By the id's JSON, so that 1 and "1" are two requests. */
  private final Map<String, Consumer<Answer>> unanswered = new ConcurrentHashMap<>();

  private volatile boolean gone;

  /** The {@code writer} runs each write, in the order given. */
  Side(String name, Transport transport, Executor writer) {
    this.name = name;
    this.transport = transport;
    this.writer = writer;
  }

  /** Reads until the input ends, and then fails every request that this side has not answered. */
  void read(
      Consumer<Message.Request> requests,
      Consumer<Message.Notification> notifications,
      Consumer<Message.Failure> noise) {
    try {
      for (Arrival next = transport.receive(); next != null; next = transport.receive()) {
        switch (next) {
          case Message.Request request -> requests.accept(request);
          case Message.Notification notification -> notifications.accept(notification);
          case Message.Result(var id, var value) -> settle(id.toString(), new Answer.Value(value));
          case Message.Failure(var id, var code, var text, var data) ->
              settle(id.toString(), new Answer.Refused(code, text, data));
          case Message.Unreadable(var error, var reply, var answer) when reply ->
              settle(
                  error.id().toString(),
                  answer instanceof Answer.TooLarge
                      ? answer
                      : new Answer.Missing(name + "'s answer is unreadable: " + error.text()));
          case Message.Unreadable input -> noise.accept(input.error());
          default ->
              noise.accept(
                  new Message.Failure(
                      NullNode.getInstance(), RpcException.INVALID_REQUEST, "ACP has no batches"));
        }
      }
    } catch (IOException _) {
      // Input that breaks has ended like any other.
    } finally {
      giveUp();
    }
  }

  /** Counts the memory of the request that is being read until the exchange ends. */
  void keepMemoryFor(Exchange exchange) {
    exchange.whenFinished(transport.keepMemory());
  }

  /** Fails the requests that wait, and all later ones. */
  void giveUp() {
    gone = true;
    unanswered
        .keySet()
        .forEach(id -> settle(id, new Answer.Missing(name + " went away before it answered")));
  }

  /** Sends a request. Its answer is heard before this side's next message is read. */
  void ask(Message.Request request, Consumer<Answer> onAnswer) {
    String id = request.id().toString();
    if (unanswered.putIfAbsent(id, onAnswer) != null) {
      onAnswer.accept(new Answer.Unsent("a request with this id is still open"));
      return;
    }
    var sending = new Exchange();
    sending.whenAbandoned(() -> settle(id, new Answer.Unsent(name + " has gone away")));
    if (gone) {
      sending.abandon();
    } else {
      send(request, sending);
    }
  }

  /** Sends a request, and hands its answer to the side that made it. */
  void relay(Message.Request request, Side from) {
    ask(request, answer -> from.reply(request, answer));
  }

  void reply(Message.Request request, Answer answer) {
    reply(request, answer, new Exchange());
  }

  /** Answers a request, and ends the exchange by whether the answer was written. */
  void reply(Message.Request request, Answer answer, Exchange exchange) {
    JsonNode id = request.id();
    send(
        switch (answer) {
          case Answer.Value(var value) -> new Message.Result(id, value);
          case Answer.Refused(var code, var text, var data) ->
              new Message.Failure(id, code, text, data);
          case Answer.Unsent(var why) -> new Message.Failure(id, RpcException.INTERNAL_ERROR, why);
          case Answer.TooLarge(var why, _) ->
              new Message.Failure(id, RpcException.INTERNAL_ERROR, name + " answered, but " + why);
          case Answer.Missing(var why) -> new Message.Failure(id, RpcException.INTERNAL_ERROR, why);
        },
        exchange);
  }

  /** Waits until what has been sent so far is written, or the time is up. */
  void awaitWritten(Duration patience) {
    CompletableFuture.runAsync(() -> {}, writer)
        .completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  void send(Message message) {
    send(message, new Exchange());
  }

  private void send(Message message, Exchange exchange) {
    writer.execute(
        () -> {
          if (write(message)) {
            exchange.deliver();
          } else {
            exchange.abandon();
          }
        });
  }

  private synchronized boolean write(Message message) {
    try {
      transport.send(message);
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  private void settle(String id, Answer answer) {
    Consumer<Answer> waiting = unanswered.remove(id);
    if (waiting != null) {
      waiting.accept(answer);
    }
  }
}
