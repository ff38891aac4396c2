package dev.capstile.service.http;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes requests through the machine's proxy, and trusts the authorities in {@code SSL_CERT_FILE}.
 * Nothing is loaded before the first request, and nothing needs closing. Safe for concurrent use.
 *
 * {@snippet :
 * try (RoundTrip trip = OutboundHttp.SHARED.request("GET", url).timeout(time)) {
 *   byte[] body = trip.send().readAll(1 << 20);
 * }
 * }
 */
public final class OutboundHttp {
  /** The client for this process's environment. */
  public static final OutboundHttp SHARED = new OutboundHttp(System::getenv);

  private final Function<String, @Nullable String> environment;
  private final Authorities authorities;
  private final Map<Authorities, OutboundHttp> trusting = new ConcurrentHashMap<>();
  private volatile @Nullable ApacheClient client;

  /** A client with connections of its own, for another environment than the process's. */
  public OutboundHttp(Function<String, @Nullable String> environment) {
    this(environment, Authorities.NONE);
  }

  private OutboundHttp(Function<String, @Nullable String> environment, Authorities authorities) {
    this.environment = environment;
    this.authorities = authorities;
  }

  /** A client that also trusts these. It shares no connection with one that does not. */
  public OutboundHttp trusting(Authorities more) {
    return trusting.computeIfAbsent(more, _ -> new OutboundHttp(environment, more));
  }

  /** A request that is still to be sent. */
  public RoundTrip request(String method, HttpUrl url) {
    return new RoundTrip(this, method, url);
  }

  ApacheClient client() {
    ApacheClient started = client;
    return started == null ? start() : started;
  }

  private synchronized ApacheClient start() {
    ApacheClient started = client;
    if (started == null) {
      var tls = new TrustedTls(authorities, environment.apply("SSL_CERT_FILE"));
      started = new ApacheClient(new MachineProxy(environment), tls);
      client = started;
    }
    return started;
  }
}
