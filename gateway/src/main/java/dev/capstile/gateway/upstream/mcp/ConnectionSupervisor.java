package dev.capstile.gateway.upstream.mcp;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.mcp.Era;
import dev.capstile.gateway.upstream.oauth.Authorizer;
import dev.capstile.gateway.upstream.setting.Timeouts;
import dev.capstile.internal.tool.ToolSource.Unreachable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps at most one connection to a server open, and opens another when it is next needed. */
final class ConnectionSupervisor implements AutoCloseable {
  /** Makes a connection on which nothing has been said yet. */
  interface Connector {
    McpConnection connect() throws IOException;
  }

  /** Readies a connection before any call gets it. */
  interface Preparation {
    void prepare(McpConnection connection, Instant deadline) throws IOException;
  }

  /** A start goes on after its callers have given up, as a first {@code npx -y} must download. */
  private static final Duration EXTRA_TIME_TO_START = Duration.ofMinutes(2);

  /**
   * Most programs are up by then. One that ignores {@code server/discover} starts this much later.
   */
  private static final Duration PROBE_TIME = Duration.ofSeconds(2);

  /** How often a retry looks whether the back-off lets it start. */
  private static final Executor AFTER_A_PAUSE =
      CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS, Thread::startVirtualThread);

  private final ServerRunSettings settings;
  private final Consumer<String> log;
  private final Connector connector;
  private final Preparation preparation;
  private final Authorizer authorizer;
  private final Backoff backoff = new Backoff();
  private long signInVersion;
  private @Nullable CompletableFuture<McpConnection> attempt;
  private @Nullable McpConnection latest;
  private volatile Era wanted = Era.STATELESS;
  private volatile boolean knownStateless;
  private volatile boolean endsAtProbe;
  private volatile @Nullable String failure;
  private boolean closed;

  ConnectionSupervisor(
      ServerRunSettings settings,
      Consumer<String> log,
      Connector connector,
      Preparation preparation,
      Authorizer authorizer) {
    this.authorizer = authorizer;
    this.settings = settings;
    this.log = log;
    this.connector = connector;
    this.preparation = preparation;
  }

  /**
   * Has the server opened in this era if it speaks it. Must come before any call, as a connection
   * in the other era is then replaced.
   *
   * @param known whether the server is known to speak it
   */
  void want(Era era, boolean known) {
    knownStateless |= known && era == Era.STATELESS;
    wanted = era;
  }

  /** Starts the server if it is down and may be started; returns the latest attempt at once. */
  synchronized CompletableFuture<McpConnection> ensureStarted(Duration timeout) {
    if (closed) {
      return CompletableFuture.failedFuture(new IOException("it has been stopped"));
    }
    boolean down = isDown();
    if (down) {
      noticeSignIn();
    }
    if (down ? backoff.tryStart(Instant.now()) : isInWrongEra()) {
      if (down && attempt != null && failure == null) {
        log.accept("not running; starting it again");
      }
      var next = new CompletableFuture<McpConnection>();
      attempt = next;
      Thread.startVirtualThread(() -> start(next, timeout));
    }
    return requireNonNull(attempt);
  }

  /** Starts the server in the background whenever it is down and may be started. */
  void retryUntil(BooleanSupplier done, Duration timeout) {
    AFTER_A_PAUSE.execute(() -> retry(done, timeout));
  }

  /** A sentence on why there is no connection yet. */
  String lastFailure() {
    String why = failure;
    return describe(why == null ? "is still starting" : "is not running: " + why);
  }

  /** An open connection, waited for at most {@code timeout}. */
  McpConnection connection(Duration timeout) throws Unreachable {
    try {
      McpConnection connection =
          ensureStarted(timeout)
              .thenCompose(
                  first ->
                      isInWrongEra(first)
                          ? ensureStarted(timeout)
                          : CompletableFuture.completedFuture(first))
              .get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      if (connection.isOpen()) {
        return connection;
      }
      throw unreachable("keeps exiting; try again shortly");
    } catch (ExecutionException e) {
      throw unreachable("is not running: " + requireNonNull(e.getCause()).getMessage());
    } catch (TimeoutException e) {
      throw unreachable("is still starting after " + Timeouts.spell(timeout));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw unreachable("was not waited for");
    }
  }

  /** The server has answered a call. */
  synchronized void provedHealthy() {
    backoff.reset();
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    endLatest();
  }

  private synchronized void retry(BooleanSupplier done, Duration timeout) {
    if (!closed && !done.getAsBoolean()) {
      var _ = ensureStarted(timeout);
      retryUntil(done, timeout);
    }
  }

  /** The call after a login must not wait out the failures from before it. */
  private void noticeSignIn() {
    long version = authorizer.version();
    if (version != signInVersion) {
      signInVersion = version;
      backoff.reset();
    }
  }

  private boolean isDown() {
    return attempt == null
        || attempt.isCompletedExceptionally()
        || (attempt.isDone() && !attempt.join().isOpen());
  }

  private boolean isInWrongEra() {
    return requireNonNull(attempt).state() == Future.State.SUCCESS && isInWrongEra(attempt.join());
  }

  private boolean isInWrongEra(McpConnection connection) {
    return wanted != connection.era() && connection.negotiated().otherEra();
  }

  private void start(CompletableFuture<McpConnection> result, Duration timeout) {
    Instant deadline = Instant.now().plus(timeout).plus(EXTRA_TIME_TO_START);
    try {
      McpConnection connection = open(timeout, deadline);
      knownStateless = connection.era() == Era.STATELESS || connection.negotiated().otherEra();
      preparation.prepare(connection, deadline);
      failure = null;
      result.complete(connection);
    } catch (IOException | RuntimeException e) {
      // Only our own messages are known to hold no secret.
      String why = e instanceof IOException ? e.getMessage() : e.getClass().getName();
      reportFailure(why);
      endLatest();
      result.completeExceptionally(new IOException(why));
    }
  }

  private McpConnection open(Duration timeout, Instant deadline) throws IOException {
    Duration maxWait =
        knownStateless ? Duration.between(Instant.now(), deadline) : probeTime(timeout);
    try {
      return open(endsAtProbe ? Era.STATEFUL : wanted, maxWait, deadline);
    } catch (Handshake.EndedAtProbe e) {
      McpConnection connection = open(Era.STATEFUL, maxWait, deadline);
      endsAtProbe = true;
      return connection;
    }
  }

  private McpConnection open(Era first, Duration maxWait, Instant deadline) throws IOException {
    endLatest();
    McpConnection connection = connect();
    connection.open(first, maxWait, deadline);
    return connection;
  }

  /** Leaves {@code initialize} most of the time that a caller waits. */
  private Duration probeTime(Duration timeout) {
    Duration share = timeout.dividedBy(4);
    return settings.address().mayStaySilent() ? Collections.min(List.of(PROBE_TIME, share)) : share;
  }

  private synchronized McpConnection connect() throws IOException {
    if (closed) {
      throw new IOException("it has been stopped");
    }
    latest = connector.connect();
    return latest;
  }

  /** A cause is logged once, however often it is met in a row. */
  private synchronized void reportFailure(@Nullable String why) {
    if (!closed && !Objects.equals(why, failure)) {
      log.accept("did not start: " + why);
    }
    failure = why;
  }

  private void endLatest() {
    latest().ifPresent(McpConnection::close);
  }

  private synchronized Optional<McpConnection> latest() {
    return Optional.ofNullable(latest);
  }

  private Unreachable unreachable(String state) {
    return new Unreachable(describe(state));
  }

  private String describe(String state) {
    return "server " + settings.name() + " " + state;
  }
}
