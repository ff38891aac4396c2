package dev.capstile.gateway.door.mcp.http;

import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.mcp.McpHeaders;
import dev.capstile.gateway.rpc.RpcException;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.call.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The POSTs of clients that have a session. */
record SessionPosts(HttpMcpSessions sessions) {
  /** A session keeps them. This is ten times what real clients declare. */
  private static final int MAX_CAPABILITIES = 4096;

  void initialize(McpHttpRequest http, McpCaller caller, RpcMessage.Request request)
      throws HttpRejection, Refusal {
    if (request.params().path("capabilities").toString().length() > MAX_CAPABILITIES) {
      throw new HttpRejection(
          413, "capabilities must be at most " + MAX_CAPABILITIES + " characters");
    }
    http.takePlace(caller.key());
    HttpMcpSession session = sessions.open(caller.owner(), caller.key());
    http.setHeader(McpHeaders.SESSION, session.id);
    var responder = new PostResponder(http, caller, Era.STATEFUL);
    responder.add(request, null).receipt.cancellation().whenCancelled(() -> sessions.end(session));
    responder.run(session.door, () -> true, List::getFirst);
  }

  /** An answer or a cancellation takes no place, since the calls that wait for it may have all. */
  void post(McpHttpRequest http, McpCaller caller, HttpMcpSession session, RpcMessage body)
      throws HttpRejection, Refusal {
    boolean batch = body instanceof RpcMessage.Batch;
    if (batch && !session.door.takesBatches()) {
      throw new HttpRejection(400, "this revision has no batches; send one message at a time");
    }
    List<RpcMessage.Request> requests = new ArrayList<>();
    List<RpcMessage> errors = new ArrayList<>();
    List<RpcMessage> others = new ArrayList<>();
    for (RpcMessage message : body instanceof RpcMessage.Batch(var all) ? all : List.of(body)) {
      switch (message) {
        case RpcMessage.Request request when standsAlone(request) ->
            errors.add(
                new RpcMessage.Failure(
                    request.id(), RpcException.INVALID_REQUEST, "this cannot be in a batch"));
        case RpcMessage.Request request -> requests.add(request);
        case RpcMessage.Unreadable input when !input.reply() -> errors.add(input.error());
        default -> others.add(message);
      }
    }
    if (requests.isEmpty() && errors.isEmpty()) {
      others.forEach(session::accept);
      http.send(202, new byte[0]);
      return;
    }
    http.takePlace(caller.key(body));
    var responder = new PostResponder(http, caller, Era.STATEFUL);
    requests.forEach(request -> session.track(responder.add(request, session)));
    others.forEach(session::accept);
    responder.run(
        session.door,
        () -> !caller.isRevoked(),
        answers -> {
          List<RpcMessage> all = Stream.concat(answers.stream(), errors.stream()).toList();
          if (all.isEmpty()) {
            return null;
          }
          return batch ? new RpcMessage.Batch(all) : all.getFirst();
        });
  }

  private static boolean standsAlone(RpcMessage.Request request) {
    return request.method().equals(Mcp.INITIALIZE)
        || Era.of(request.method(), request.params()) == Era.STATELESS;
  }
}
