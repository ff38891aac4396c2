package dev.capstile.service.http;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.config.TlsConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.DefaultHttpClientConnectionOperator;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.HttpRequestExecutor;
import org.apache.hc.core5.http.io.HttpClientConnection;
import org.apache.hc.core5.http.io.HttpResponseInformationCallback;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.protocol.HttpContext;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.pool.PoolConcurrencyPolicy;
import org.apache.hc.core5.pool.PoolReusePolicy;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Apache HttpClient, with everything turned off that could send a request a second time. */
final class ApacheClient {
  /** For a proxy to open a tunnel, and for each step of a TLS handshake. */
  static final Timeout SET_UP = Timeout.ofSeconds(30);

  /** For each address of a host: room for three lost packets, and then for another address. */
  private static final Timeout CONNECT = Timeout.ofSeconds(8);

  /**
   * A write that crosses the server's close on the wire would be in doubt. So this is half of the
   * shortest common keep-alive, Gunicorn's 2 s; a busy server's connections never rest that long.
   */
  private static final TimeValue MAX_IDLE = TimeValue.ofSeconds(1);

  /** A busy connection is replaced too, so that a changed DNS record takes effect. */
  private static final TimeValue MAX_AGE = TimeValue.ofMinutes(1);

  /** TCP probes keep a silent stream open through a NAT, and find out when it has been dropped. */
  private static final int PROBE_SECONDS = 30;

  /** Above the 8 KiB line and 100 headers that common servers take, and still a bound. */
  private static final Http1Config LIMITS =
      Http1Config.custom().setMaxLineLength(32 * 1024).setMaxHeaderCount(200).build();

  final MachineProxy proxy;
  final AddressOrder addresses = new AddressOrder();
  final CloseableHttpClient http;

  ApacheClient(MachineProxy proxy, TrustedTls tls) {
    this.proxy = proxy;
    http =
        HttpClients.custom()
            .setConnectionManager(new Pool(new Connector(addresses, tls)))
            .setRoutePlanner((_, context) -> ((SendAttempt) context).route())
            .setRequestExecutor(new Executor())
            .setKeepAliveStrategy((_, _) -> MAX_IDLE)
            .evictIdleConnections(TimeValue.ofSeconds(5))
            .setDefaultRequestConfig(
                RequestConfig.custom()
                    .setAuthenticationEnabled(false)
                    .setProtocolUpgradeEnabled(false)
                    .build())
            .setDefaultCookieSpecRegistry(_ -> null) // The usual one loads a long list of domains.
            .setUserAgent("capstile")
            .disableAutomaticRetries()
            .disableRedirectHandling()
            .disableAuthCaching()
            .disableConnectionState()
            .disableCookieManagement()
            .disableContentCompression()
            .build();
  }

  /** Lets the attempt know the moment before its first byte is written. */
  private static final class Executor extends HttpRequestExecutor {
    @Override
    public ClassicHttpResponse execute(
        ClassicHttpRequest request,
        HttpClientConnection connection,
        @Nullable HttpResponseInformationCallback ignored,
        HttpContext context)
        throws IOException, HttpException {
      var attempt = (SendAttempt) context;
      attempt.beforeWriting(request, connection);
      ClassicHttpResponse response = super.execute(request, connection, null, context);
      attempt.afterReading(request, response);
      return response;
    }
  }

  /** Its sockets have channels, which can be checked without waiting and end on an interrupt. */
  private static final class Connector extends DefaultHttpClientConnectionOperator {
    Connector(AddressOrder addresses, TrustedTls tls) {
      super(
          _ -> SocketChannel.open().socket(),
          null,
          addresses,
          scheme -> scheme.equals("https") ? tls : null);
    }

    @Override
    protected void onAfterSocketConnect(HttpContext context, HttpHost host) {
      ((SendAttempt) context).connected();
    }
  }

  /** Has no limit of its own: servers have {@code max_concurrent}, and doors limit their calls. */
  private static final class Pool extends PoolingHttpClientConnectionManager {
    Pool(Connector connector) {
      super(
          connector,
          PoolConcurrencyPolicy.STRICT,
          PoolReusePolicy.LIFO,
          TimeValue.NEG_ONE_MILLISECOND,
          ManagedHttpClientConnectionFactory.builder().http1Config(LIMITS).build());
      setMaxTotal(Integer.MAX_VALUE);
      setDefaultMaxPerRoute(Integer.MAX_VALUE);
      setDefaultTlsConfig(TlsConfig.custom().setHandshakeTimeout(SET_UP).build());
      setDefaultConnectionConfig(
          ConnectionConfig.custom()
              .setConnectTimeout(CONNECT)
              .setTimeToLive(MAX_AGE)
              .setValidateAfterInactivity(TimeValue.NEG_ONE_MILLISECOND) // SendAttempt does.
              .build());
      setDefaultSocketConfig(
          SocketConfig.custom()
              .setSoKeepAlive(true)
              .setTcpKeepIdle(PROBE_SECONDS)
              .setTcpKeepInterval(PROBE_SECONDS)
              .build());
    }

    /** HttpClient calls this when one request runs out of memory. The others must go on. */
    @Override
    public void close(CloseMode mode) {}
  }
}
