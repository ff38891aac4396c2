package dev.capstile.gateway.upstream.mcp.http;

import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;

/**
 * The stream of the older HTTP+SSE transport. Its first event says where to post, and every answer
 * comes on it. It cannot be resumed, so the session ends with it.
 */
record SharedEventStream(
    HttpSession session,
    TransportEventQueue eventQueue,
    LongFunction<MemoryBudget.Reservation> memoryOfRequest) {

  /**
   * Completes {@code opened} with whether the server has such a stream, and reads it to its end.
   */
  void run(CompletableFuture<Boolean> opened) throws InterruptedException {
    try (RoundTrip trip = session.get(new StreamCursor())) {
      HttpAnswer response = trip.send();
      if (response.status() == 401) {
        session.noteStreamRefusal(response);
      } else if (HttpSession.isEventStream(response)) {
        var events = new EventReader(response.body(), MemoryBudget.HEAP.none(this), (_, _) -> {});
        String endpoint = events.endpoint();
        if (endpoint != null && session.postTo(endpoint)) {
          opened.complete(true);
          for (RpcMessage message; (message = events.next(memoryOfRequest)) != null; ) {
            eventQueue.put(message);
          }
        }
      }
    } catch (IOException _) {
      // The same as its end.
    } finally {
      opened.complete(false);
      if (session.sharesOneStream()) {
        session.lose();
      }
    }
  }
}
