package dev.capstile.gateway.upstream.mcp.http;

import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.RpcMessage;
import dev.capstile.gateway.rpc.Transport;
import dev.capstile.gateway.rpc.TransportEvent;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Carries a peer's messages to a server, each in a POST of its own. It is stateful once {@code
 * initialize} has been answered, and stateless until then. If the server turns {@code initialize}
 * away, the older HTTP+SSE is tried. A request that fails does so alone; the input ends only with
 * the session.
 */
public final class HttpTransport implements Transport, AutoCloseable {
  /** For a message that needs no work: the connection's set-up, and a few retransmissions. */
  private static final Duration ACCEPTED_WITHIN = Duration.ofSeconds(10);

  /** A round trip to anywhere, for the steps that are worth a short wait and no more. */
  private static final Duration COURTESY = Duration.ofSeconds(1);

  private interface Job {
    void run() throws InterruptedException;
  }

  /** Interrupting the thread closes its connection. */
  private record Running(Thread thread, CompletableFuture<Void> done) {
    void await(Duration time) {
      waitFor(done, time);
    }
  }

  private record Posted(PostedRequest post, Running running) {}

  private final HttpSession session;
  private final TransportEventQueue events = new TransportEventQueue();
  private final Map<Long, Posted> posts = new ConcurrentHashMap<>();
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile LongFunction<MemoryBudget.Reservation> memoryOfRequest =
      _ -> MemoryBudget.HEAP.none(this);

  HttpTransport(HttpSession session) {
    this.session = session;
  }

  /** False from before the request that found the session gone has its answer. */
  public boolean isOpen() {
    return !closed.get() && !session.isOver();
  }

  @Override
  public @Nullable TransportEvent receive() throws IOException {
    try {
      return events.take();
    } catch (InterruptedException e) {
      throw new InterruptedIOException();
    }
  }

  @Override
  public void send(RpcMessage message) throws IOException {
    if (!isOpen()) {
      throw new IOException("the session is over");
    }
    if (message instanceof RpcMessage.Request request) {
      post(request);
    } else if (message instanceof RpcMessage.Notification notice
        && notice.method().equals(Mcp.INITIALIZED)) {
      // What follows must not overtake it, nor cause an announcement that nobody hears.
      sendOneWay(session.post(message), ACCEPTED_WITHIN).await(ACCEPTED_WITHIN);
      if (!session.sharesOneStream()) {
        var tried = new CompletableFuture<Void>();
        start(() -> new NotificationStream(session, events).run(() -> tried.complete(null)));
        waitFor(tried, COURTESY);
      }
    } else if (session.isStateful()) {
      // A stateless server takes only requests. To cancel one is to forget it.
      sendOneWay(session.post(message), ACCEPTED_WITHIN);
    }
  }

  @Override
  public void countAnswersIn(LongFunction<MemoryBudget.Reservation> memory) {
    memoryOfRequest = memory;
  }

  @Override
  public boolean withdraw(long request) {
    Posted posted = posts.get(request);
    boolean withdrawn = posted != null && posted.post().withdraw();
    if (withdrawn) {
      forget(request);
    }
    return withdrawn;
  }

  @Override
  public void forget(long request) {
    Posted posted = posts.get(request);
    if (posted != null) {
      posted.running().thread().interrupt();
    }
  }

  /** Ends the input and every stream, and tells a stateful server that its session is over. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      if (session.isOver()) {
        // Requests under way will be refused too, and must not be left in doubt.
        waitFor(
            CompletableFuture.allOf(
                posts.values().stream()
                    .map(posted -> posted.running().done())
                    .toArray(CompletableFuture[]::new)),
            COURTESY);
      }
      events.end();
      threads.forEach(Thread::interrupt);
      if (session.hasId() && !session.isOver()) {
        sendOneWay(session.delete(), COURTESY).await(COURTESY);
      }
    }
  }

  private void post(RpcMessage.Request request) {
    long id = request.id().longValue();
    var post =
        new PostedRequest(
            request, memoryOfRequest.apply(id), session, events, this::openSharedStream);
    Running running = start(post::run);
    posts.put(id, new Posted(post, running));
    var _ = running.done().thenRun(() -> posts.remove(id));
    if (closed.get()) {
      forget(id);
    }
  }

  /** Whether the server speaks HTTP+SSE. */
  private boolean openSharedStream() {
    var opened = new CompletableFuture<Boolean>();
    var stream = new SharedEventStream(session, events, id -> memoryOfRequest.apply(id));
    Running running = start(() -> stream.run(opened));
    if (!opened.completeOnTimeout(false, ACCEPTED_WITHIN.toMillis(), TimeUnit.MILLISECONDS).join()
        || closed.get()) {
      running.thread().interrupt();
      return false;
    }
    return true;
  }

  /** Sends what has no answer. If it is lost, the server's own timeouts apply. */
  private Running sendOneWay(RoundTrip trip, Duration time) {
    return start(
        () -> {
          try (trip) {
            trip.timeout(time).send().finish();
          } catch (IOException _) {
            // The next request finds out what is wrong.
          }
        });
  }

  private Running start(Job job) {
    var done = new CompletableFuture<Void>();
    Thread thread = Thread.ofVirtual().unstarted(() -> run(job, done));
    threads.add(thread);
    thread.start();
    return new Running(thread, done);
  }

  private void run(Job job, CompletableFuture<Void> done) {
    try {
      job.run();
    } catch (InterruptedException _) {
      // Nobody waits for it any more.
    } finally {
      threads.remove(Thread.currentThread());
      done.complete(null);
      if (session.isOver()) {
        close();
      }
    }
  }

  private static void waitFor(CompletableFuture<Void> event, Duration time) {
    event.copy().completeOnTimeout(null, time.toMillis(), TimeUnit.MILLISECONDS).join();
  }
}
