package dev.capstile.gateway.door.mcp;

import dev.capstile.call.Outcome;
import dev.capstile.gateway.mcp.StatelessEra;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcResponse;
import dev.capstile.internal.call.Cancellation;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.pipeline.CallResult;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The requests that make up one call. A stateless call runs on a thread of its own, so that it can
 * stay open in the gate while one request is answered with questions and the next brings the
 * answers. A stateful call has only one.
 */
final class CallRounds {

  /** Formats an outcome as the answer to the call's last request. */
  interface ResultFormat {
    ObjectNode of(CallResult result) throws RpcException;
  }

  private record Round(McpRequest incoming, CompletableFuture<ObjectNode> answer) {
    Round(McpRequest incoming) {
      this(incoming, new CompletableFuture<>());
    }

    ObjectNode await() throws RpcException {
      try {
        return answer.join();
      } catch (CompletionException e) {
        if (e.getCause() instanceof RpcException error) {
          throw error;
        }
        throw e.getCause() instanceof RuntimeException cause ? cause : e;
      }
    }
  }

  final McpRequest first;
  private final ParkedCalls parked;
  private final Cancellation questions = new Cancellation();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** For the whole call, while each request has a receipt of its own. */
  private final DeliveryReceipt receipt = new DeliveryReceipt();

  private Round current;
  private CompletableFuture<Optional<McpRequest>> next = new CompletableFuture<>();

  CallRounds(McpRequest first, ParkedCalls parked) {
    this.first = first;
    this.parked = parked;
    this.current = new Round(first);
    first.receipt().cancellation().whenCancelled(receipt::abandon);
    first.receipt().waits().whenCancelled(receipt.waits()::cancel);
    receipt.cancellation().whenCancelled(questions::cancel);
  }

  /** Starts the call, and returns its first answer. */
  ObjectNode start(ResultFormat format, Function<DeliveryReceipt, CallResult> call)
      throws RpcException {
    Round round = current();

    Runnable run =
        () -> {
          try {
            CallResult ended = call.apply(receipt);
            // A question that outlives a success is another call's, for servers do not say whose.
            if (!(ended.outcome() instanceof Outcome.Success)) {
              questions.cancel();
            }
            ObjectNode result = format.of(ended);
            end(answer -> answer.complete(result));
          } catch (RpcException | RuntimeException | Error e) {
            end(answer -> answer.completeExceptionally(e));
          }
        };
    if (first.era().asksInResults()) {
      Thread.startVirtualThread(run);
    } else {
      run.run();
    }
    return round.await();
  }

  /** Hands the parked call its continuation, and returns the next answer. */
  ObjectNode resume(McpRequest continuation) throws RpcException {
    var round = new Round(continuation);
    continuation.receipt().cancellation().whenCancelled(receipt::abandon);
    synchronized (this) {
      if (!next.complete(Optional.of(continuation))) {
        throw new RpcException(RpcException.INVALID_PARAMS, "the call has ended; make it anew");
      }
      current = round;
    }
    return round.await();
  }

  /** Answers the open request with an interim result, and waits for the continuation. */
  RpcResponse park(ObjectNode interim) {
    return waitForClient(
        entry -> {
          var continuation = new CompletableFuture<Optional<McpRequest>>();
          entry.waiting().whenCancelled(() -> continuation.complete(Optional.empty()));
          synchronized (this) {
            if (continuation.isDone() || current.answer.isDone()) {
              return new RpcResponse.Unsent("the client's request has ended");
            }
            next = continuation;
            current.answer.complete(interim.put(StatelessEra.REQUEST_STATE, entry.state()));
          }
          return continuation
              .join()
              .<RpcResponse>map(incoming -> new RpcResponse.Value(incoming.params()))
              .orElse(
                  new RpcResponse.Missing("the client did not give the input that was asked for"));
        });
  }

  /** Makes a request of a stateful client, and waits for its answer while {@code asker} does. */
  RpcResponse ask(String method, JsonNode params, Cancellation asker) {
    return waitForClient(
        entry -> {
          asker.whenCancelled(entry.waiting()::cancel);
          return current().answer.isDone()
              ? new RpcResponse.Unsent("the client's request has ended")
              : first.channel().ask(method, params, entry.waiting());
        });
  }

  /** Acts on the request that is open, if one is, before that request is answered. */
  synchronized void ifOpen(Consumer<McpRequest> action) {
    if (!current.answer.isDone() && !receipt.isAbandoned()) {
      action.accept(current.incoming);
    }
  }

  /** Nobody will hear what the call comes to. */
  void abandon() {
    receipt.abandon();
  }

  /** Waits until the call has ended, and the gate knows whether its answer was delivered. */
  void awaitEnd() {
    ended.join();
  }

  private RpcResponse waitForClient(Function<ParkedCalls.ParkedCall, RpcResponse> wait) {
    ParkedCalls.ParkedCall entry = parked.enter(this).orElse(null);
    if (entry == null) {
      return new RpcResponse.Unsent("the gateway cannot wait for the client's input now");
    }
    try {
      questions.whenCancelled(entry.waiting()::cancel);
      return wait.apply(entry);
    } finally {
      entry.waiting().cancel();
    }
  }

  /** A call that ends while parked counts as delivered: its caller heard the last that it asked. */
  private synchronized void end(Consumer<CompletableFuture<ObjectNode>> answer) {
    current.incoming.receipt().whenSettled(receipt::settle);
    ended.complete(true);
    answer.accept(current.answer);
  }

  private synchronized Round current() {
    return current;
  }
}
