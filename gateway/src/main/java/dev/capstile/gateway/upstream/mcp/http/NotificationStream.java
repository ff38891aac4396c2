package dev.capstile.gateway.upstream.mcp.http;

import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.service.http.HttpAnswer;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;

/** The GET stream, on which a stateful server says what belongs to no request. */
final class NotificationStream {
  private final HttpSession session;
  private final TransportEventQueue eventQueue;
  private final StreamCursor cursor = new StreamCursor();
  private int failures;
  private boolean wasOpen;

  NotificationStream(HttpSession session, TransportEventQueue eventQueue) {
    this.session = session;
    this.eventQueue = eventQueue;
  }

  /** Keeps the stream open until the server turns out to have none, or the session is over. */
  void run(Runnable tried) throws InterruptedException {
    while (listen(tried)) {
      cursor.pause(failures++);
    }
  }

  /** Whether to try again. */
  private boolean listen(Runnable tried) throws InterruptedException {
    try (RoundTrip trip = session.get(cursor)) {
      HttpAnswer response = trip.send();
      tried.run();
      if (!HttpSession.isEventStream(response)) {
        return refused(response.status());
      }
      wasOpen = true;
      failures = 0;
      var events = new EventReader(response.body(), MemoryBudget.HEAP.none(this), cursor::note);
      for (RpcMessage message; (message = events.next()) != null; ) {
        if (message instanceof RpcMessage.Request || message instanceof RpcMessage.Notification) {
          eventQueue.put(message);
        }
      }
    } catch (EventReader.TooLarge e) {
      cursor.reset();
    } catch (IOException _) {
      // The server is down, or has hung up, as it may at any time.
    }
    return true;
  }

  private boolean refused(int status) {
    if (status >= 500 || status == 409 || status == 429) {
      return true;
    }
    if (cursor.canResume()) {
      cursor.reset();
      return true;
    }
    // A server with no route for GET says 404 too, so it counts only once a stream has been open.
    if (wasOpen && session.hasId() && (status == 404 || status == 400)) {
      session.lose();
    }
    return false;
  }
}
