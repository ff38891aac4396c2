package dev.capstile.gateway.upstream.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.mcp.Audience;
import dev.capstile.gateway.mcp.Directory;
import dev.capstile.gateway.mcp.ListKind;
import dev.capstile.gateway.mcp.Mcp;
import dev.capstile.gateway.rpc.Message;
import dev.capstile.gateway.upstream.setting.HeldCredentials;
import dev.capstile.internal.tool.Reply;
import dev.capstile.internal.tool.ToolSource.Unreachable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** One server, across restarts and for as long as the configuration hosts it the same way. */
public final class HostedServer implements AutoCloseable {
  /** Lets a call that passed the gate just before the configuration changed still get here. */
  private static final Duration STRAGGLERS = Duration.ofSeconds(2);

  private final Hosting hosting;
  private final HeldCredentials credentials;
  private final Consumer<String> log;
  private final Inventory inventory;
  private final ToolList tools;
  private final SendPermits permits;
  private final Supervisor main;
  private final ConnectionPair shared;
  private final CallerPairs own;
  private final CompletableFuture<Boolean> firstStart = new CompletableFuture<>();
  private final AtomicBoolean started = new AtomicBoolean();
  private final AtomicInteger callsInFlight = new AtomicInteger();
  private volatile Audience audience = Audience.anyone();

  /** Starts nothing yet. */
  public HostedServer(
      Hosting hosting,
      HeldCredentials credentials,
      Consumer<String> sharedLog,
      Runnable toolsChanged,
      Directory.Listener listener) {
    this.hosting = hosting;
    this.credentials = credentials;

    log = line -> sharedLog.accept("[" + hosting.name() + "] " + credentials.mask(line));
    inventory = new Inventory(this::fetch, log, toolsChanged, listener);
    tools = inventory.tools();
    permits = new SendPermits(hosting);
    main = supervisor(inventory::hear, inventory::renew);
    shared =
        new ConnectionPair(
            main, supervisor(inventory::hear, (second, _) -> second.listening().listen(List.of())));
    own = new CallerPairs(hosting.name(), this::pairOfItsOwn);
  }

  public Hosting hosting() {
    return hosting;
  }

  /** Says who the only client is, before that client makes any call. */
  public void expect(Audience client) {
    audience = client;
    main.want(client.era(), false);
  }

  /** Starts the server in the background, the first time that it is called. */
  public void start(Duration timeout) {
    if (started.compareAndSet(false, true)) {
      var _ = main.ensureStarted(timeout).whenComplete((_, _) -> firstStart.complete(true));
      var _ = firstStart.completeOnTimeout(false, timeout.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  /** The tools for a list, which waits only for the first start; a later one is announced. */
  public Optional<List<JsonNode>> toolsIfUp(Duration timeout) {
    awaitFirstStart(timeout);
    if (tools.known().isEmpty() && tools.markMissed()) {
      // Most clients list once, and call only what they saw. So no use would ever start it again.
      main.retryUntil(() -> tools.known().isPresent(), timeout);
    }
    return tools.known();
  }

  /** Why its tools are not known, if they are not. */
  public Optional<String> outage() {
    return tools.known().isPresent() ? Optional.empty() : Optional.of(main.trouble());
  }

  /** What it told a model about itself when it was last up. */
  public Optional<String> instructions() {
    return Optional.of(inventory.instructions()).filter(text -> !text.isBlank());
  }

  /** The tools for a call, which waits for any start if they are not known yet. */
  public List<JsonNode> tools(Duration timeout) throws Unreachable {
    if (tools.known().isEmpty()) {
      main.connection(timeout);
    }
    return tools.known().orElseThrow();
  }

  /** One of the other lists, fetched again if {@code fresh}; empty if it cannot be had. */
  public CompletableFuture<List<JsonNode>> list(
      Directory.Kind kind, boolean fresh, Duration timeout) {
    ContentList contentList = inventory.contentList(kind);
    return fresh ? contentList.fresh(timeout) : contentList.latest(timeout);
  }

  /** Whether the server said that it has resources when it was last up. */
  public boolean hasResources() {
    return inventory.has(ListKind.RESOURCES);
  }

  /** Sends one request, after starting the server if it is down. */
  public Reply send(Errand errand) throws InterruptedException {
    callsInFlight.incrementAndGet();
    try {
      if (List.of(Mcp.SUBSCRIBE, Mcp.UNSUBSCRIBE).contains(errand.method())) {
        McpConnection connection = main.connection(errand.timeout());
        return credentials.mask(
            new AnswerReader(hosting, errand, connection.redactor())
                .of(inventory.followed().change(connection, errand), false));
      }
      if (!hosting.perCaller()) {
        return relay(shared, errand);
      }
      ConnectionPair pair = own.take(errand);
      try {
        return relay(pair, errand);
      } finally {
        own.giveBack(errand);
      }
    } catch (Unreachable e) {
      return new Reply.NotReached(requireNonNull(e.getMessage()));
    } finally {
      callsInFlight.decrementAndGet();
    }
  }

  /** Logs a line that may hold the server's own words. */
  public void warn(String line) {
    log.accept(hosting.address().redactor().clean(line));
  }

  /** Waits for the calls in flight, then closes. */
  public void retire() {
    try (this) {
      do {
        Thread.sleep(STRAGGLERS);
      } while (callsInFlight.get() > 0);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    try (ExecutorService closing = Executors.newVirtualThreadPerTaskExecutor()) {
      own.stop().forEach(pair -> closing.execute(pair::close));
      shared.close();
    }
  }

  private Reply relay(ConnectionPair pair, Errand errand) throws Unreachable, InterruptedException {
    McpConnection connection = pair.connection(errand);
    Reply reply = new ErrandRelay(hosting, permits, connection, errand).run();
    if (reply instanceof Reply.NotReached unrun && unrun.result() == null && !connection.isOpen()) {
      // Most often a session that has expired, which only a request can find out. The request did
      // not run, so even a write can be sent again.
      reply = new ErrandRelay(hosting, permits, pair.connection(errand), errand).run();
    }
    if (reply instanceof Reply.Done
        || reply instanceof Reply.Failed
        || (reply instanceof Reply.NotReached rejected && rejected.result() != null)) {
      pair.provedHealthy();
    }
    return reply;
  }

  private void awaitFirstStart(Duration timeout) {
    start(timeout);
    firstStart.join();
  }

  private List<JsonNode> fetch(ListKind kind, Duration timeout) throws IOException, Unreachable {
    awaitFirstStart(timeout);
    return inventory.has(kind)
        ? main.connection(timeout).list(kind, Instant.now().plus(timeout))
        : List.of();
  }

  /** What one caller's process announces is nobody else's business, so it is not heard. */
  private ConnectionPair pairOfItsOwn(Errand errand) {
    Supervisor first = supervisor((_, _) -> {}, (_, _) -> {});
    errand.client().ifPresent(client -> first.want(client.era(), false));
    return new ConnectionPair(first, supervisor((_, _) -> {}, (_, _) -> {}));
  }

  private Supervisor supervisor(
      BiConsumer<McpConnection, Message.Notification> announced,
      Supervisor.Preparation preparation) {
    return new Supervisor(
        hosting,
        log,
        () ->
            new McpConnection(
                hosting,
                credentials,
                audience,
                hosting.address().connect(log, tools::schema),
                log,
                announced),
        preparation);
  }
}
