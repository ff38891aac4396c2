package dev.capstile.gateway.door.http;

import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.gateway.door.mcp.Requester;
import dev.capstile.gateway.door.mcp.http.StreamableDoor;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.Logins;
import dev.capstile.service.web.WebRoute;
import io.helidon.webserver.WebServer;
import io.helidon.webserver.WebServerConfig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * The gate over HTTP. To end it, {@link #drain} it, end what is left of its calls, and close it.
 */
public final class HttpDoor implements AutoCloseable {
  /** Held here because the JDK forgets the level of a logger that nobody holds. */
  private static final Logger HELIDON = Logger.getLogger("io.helidon");

  /** For answers that are ready, and have only to be written. */
  private static final Duration LAST_ANSWERS = Duration.ofSeconds(2);

  private final ServeSettings settings;
  private final InetAddress address;
  private final CallsInFlight inFlight;
  private final StreamableDoor mcp;
  private final List<Route> routes;
  private final ClientConnections connections;
  private final WebServer server;

  /** Chooses the routes. */
  private interface Plan {
    List<Route> routes(
        CallsInFlight inFlight, BodyReader bodyReader, ProtectedResource resource, McpRoutes mcp);
  }

  private HttpDoor(StreamableDoor mcp, ServeSettings settings, HttpLimits limits, Plan plan)
      throws IOException {
    // Below this it tells of its start-up, and of each client that went away.
    HELIDON.setLevel(Level.SEVERE);
    this.settings = settings;
    this.address = claimable(settings.listen());
    this.inFlight = new CallsInFlight(limits);
    var resource = new ProtectedResource(settings);
    var bodyReader = new BodyReader(limits.body());
    this.mcp = mcp;
    this.routes =
        plan.routes(inFlight, bodyReader, resource, new McpRoutes(mcp, inFlight, bodyReader));

    WebServerConfig.Builder builder = WebServer.builder();
    TlsRenewal renewal = null;
    if (settings.tls() != null) {
      renewal = new TlsRenewal(settings.tls());
      builder.tls(settings.tls().load());
    }
    this.connections = new ClientConnections(limits);
    this.server =
        builder
            .address(address)
            .port(settings.listen().port())
            .backlog(limits.connections())
            .maxTcpConnections(limits.connections())
            .connectionOptions(socket -> socket.tcpNoDelay(true))
            .protocolsDiscoverServices(false)
            .addConnectionSelector(connections)
            .featuresDiscoverServices(false)
            .routing(new Routing(settings, resource, connections).of(routes))
            .directHandlers(Routing.forMalformed())
            .shutdownHook(false)
            .build()
            .start();
    if (!server.isRunning()) {
      connections.close();
      throw new IOException("cannot listen on " + settings.listen());
    }
    if (renewal != null) {
      renewal.watchFor(server);
    }
  }

  /**
   * Starts listening.
   *
   * @param mounted the operators' routes, which check for themselves who is asking
   * @throws IOException with a message for the user, if the address or the TLS files will not do
   */
  public static HttpDoor open(
      Gate gate, McpDoor mcp, Logins logins, List<WebRoute> mounted, ServeSettings settings)
      throws IOException {
    return open(gate, mcp, logins, mounted, settings, HttpLimits.of(settings));
  }

  static HttpDoor open(
      Gate gate,
      McpDoor door,
      Logins logins,
      List<WebRoute> mounted,
      ServeSettings settings,
      HttpLimits limits)
      throws IOException {
    Plan all =
        (inFlight, bodyReader, resource, mcp) -> {
          var authenticated = new AuthenticatedRoutes(gate, logins, inFlight, bodyReader, resource);
          return Stream.of(
                  new ToolRoutes(gate).behind(authenticated),
                  new RunRoutes(gate).behind(authenticated),
                  mcp.routes(McpRoutes.behind(authenticated)),
                  PublicRoutes.of(inFlight, gate),
                  new MountedRoutes(inFlight, settings.site()).of(mounted),
                  resource.routes())
              .flatMap(List::stream)
              .toList();
        };
    return new HttpDoor(new StreamableDoor(gate, door), settings, limits, all);
  }

  /**
   * Serves {@code /mcp} alone, on a free loopback port.
   *
   * @param callers who is behind a bearer secret now. It is asked for each request and about each
   *     open response, so it must be quick. A session belongs to the secret that began it
   */
  public static HttpDoor openMcp(
      Gate gate, McpDoor door, Function<String, Optional<Requester>> callers) throws IOException {
    ServeSettings settings = ServeSettings.DEFAULT.at(ListenAddress.parse("0"));
    Plan alone = (_, _, _, mcp) -> mcp.routes(McpRoutes.bySecret(callers));
    return new HttpDoor(new StreamableDoor(gate, door), settings, HttpLimits.of(settings), alone);
  }

  /** The base of the routes, with the port that was really taken. */
  public String url() {
    return (server.hasTls() ? "https://" : "http://")
        + new ListenAddress(settings.listen().host(), server.port());
  }

  /** Whether tokens may cross a network in the clear. */
  public boolean isExposed() {
    return !server.hasTls() && !address.isLoopbackAddress();
  }

  /** Refuses new calls, and waits up to the configured time until those in flight are answered. */
  public void drain() {
    mcp.drain();
    inFlight.drain(settings.drain());
  }

  @Override
  public void close() {
    mcp.close();
    inFlight.drain(LAST_ANSWERS);
    server.stop();
    connections.close();
  }

  List<Route> routes() {
    return routes;
  }

  /**
   * Tries the address first, because Helidon only logs why it could not have it. The trial does not
   * listen, or whoever waits for the port would find it open too early.
   */
  private static InetAddress claimable(ListenAddress listen) throws IOException {
    try (var trial = new Socket()) {
      InetAddress address = InetAddress.getByName(listen.host());
      trial.setReuseAddress(true);
      trial.bind(new InetSocketAddress(address, listen.port()));
      return address;
    } catch (IOException e) {
      String cause = e instanceof UnknownHostException ? "no such host" : e.getMessage();
      throw new IOException("cannot listen on " + listen + ": " + cause, e);
    }
  }
}
