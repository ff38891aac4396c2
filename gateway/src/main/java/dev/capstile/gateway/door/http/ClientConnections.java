package dev.capstile.gateway.door.http;

import io.helidon.common.buffers.BufferData;
import io.helidon.webserver.ConnectionContext;
import io.helidon.webserver.http1.Http1Config;
import io.helidon.webserver.http1.Http1ConnectionSelector;
import io.helidon.webserver.spi.ServerConnection;
import io.helidon.webserver.spi.ServerConnectionSelector;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Takes every connection as it is accepted, before its first byte, and enforces the deadlines. It
 * must be Helidon's only selector: with two, Helidon would wait without end to choose between them.
 */
final class ClientConnections implements ServerConnectionSelector, AutoCloseable {
  /** One look at all connections costs less than a timer for each request. */
  private static final long SWEEP_MILLIS = 200;

  private final ServerConnectionSelector http1 =
      Http1ConnectionSelector.builder().config(Http1Config.create()).build();
  private final Set<ClientConnection> open = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("capstile-deadlines").factory());
  private final HttpLimits limits;

  @SuppressWarnings("FutureReturnValueIgnored") // A sweep cannot fail.
  ClientConnections(HttpLimits limits) {
    this.limits = limits;
    sweeper.scheduleWithFixedDelay(this::sweep, SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  @Override
  public ServerConnection connection(ConnectionContext context) {
    return new ClientConnection(context, http1, limits, open);
  }

  @Override
  public int bytesToIdentifyConnection() {
    return http1.bytesToIdentifyConnection();
  }

  @Override
  public Support supports(BufferData data) {
    return http1.supports(data);
  }

  @Override
  public Set<String> supportedApplicationProtocols() {
    return http1.supportedApplicationProtocols();
  }

  @Override
  public void close() {
    sweeper.shutdown();
  }

  /** Whether connections are running short. */
  boolean isCrowded() {
    return open.size() >= limits.connections() * 0.95;
  }

  private void sweep() {
    boolean crowded = isCrowded();
    open.forEach(connection -> connection.sweep(crowded));
  }
}
