package dev.capstile.gateway.door.mcp.http;

import dev.capstile.gateway.door.mcp.McpSession;
import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Answers the requests of one POST, and settles each one's receipt by what became of its answer.
 */
final class PostResponder {
  private final McpHttpRequest http;
  private final McpCaller caller;
  private final Era era;

  private final ResponseStream stream;
  private final List<RunningRequest> requests = new ArrayList<>();

  PostResponder(McpHttpRequest http, McpCaller caller, Era era) {
    this.http = http;
    this.caller = caller;
    this.era = era;

    this.stream = new ResponseStream(http);
  }

  RunningRequest add(RpcMessage.Request request, @Nullable HttpMcpSession session) {

    requests.add(new RunningRequest(request, stream, session));
    return requests.getLast();
  }

  /**
   * Runs the requests side by side, and responds.
   *
   * @param allowed whether the response may stay open
   * @param shape makes one message of the answers; null if there is nothing to say
   */
  void run(
      McpSession session,
      BooleanSupplier allowed,
      Function<List<RpcMessage>, @Nullable RpcMessage> shape) {
    Runnable release = http.hold();
    requests.forEach(running -> running.start(session, caller));
    var _ = all(running -> running.done).thenRun(release);
    var _ = all(running -> running.settled).thenRun(stream::finish);

    try {
      switch (stream.pump(allowed)) {
        case FINISHED -> {
          respond(
              shape.apply(requests.stream().flatMap(running -> running.take().stream()).toList()));
          requests.forEach(running -> running.receipt.deliver());
        }
        case DISALLOWED -> {
          requests.forEach(RunningRequest::cancel);
          respond(shape.apply(requests.stream().map(PostResponder::tokenEnded).toList()));
        }
        case CLIENT_GONE -> {}
      }
    } finally {
      requests.forEach(this::giveUp);
    }
  }

  /**
   * For an answer that was not delivered. A client that hangs up cancels a stateless request, while
   * a stateful one only stops waiting: its tool runs to the end.
   */
  private void giveUp(RunningRequest running) {
    if (era.hangUpCancels()) {
      running.receipt.abandon();
    } else {
      running.receipt.waits().cancel();
      var _ = running.done.thenRun(running.receipt::abandon);
    }
  }

  private void respond(@Nullable RpcMessage answer) {
    if (answer == null) {
      stream.end();
    } else {
      stream.answer(era.httpStatus(answer), answer);
    }
  }

  private static RpcMessage tokenEnded(RunningRequest running) {
    return new RpcMessage.Failure(
        running.request.id(), RpcException.INVALID_REQUEST, "the token is no longer valid");
  }

  private CompletableFuture<Void> all(Function<RunningRequest, CompletableFuture<?>> stage) {
    return CompletableFuture.allOf(requests.stream().map(stage).toArray(CompletableFuture[]::new));
  }
}
