package dev.capstile.service.http;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.function.BooleanSupplier;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.HttpRoute;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.HttpClientConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.net.URIAuthority;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** One request on one connection. It knows whether any byte of the request was written. */
final class SendAttempt extends HttpClientContext {
  private static final URI ROOT = URI.create("/");

  private final ApacheClient client;
  private final HttpUrl url;
  private final MachineProxy.@Nullable Hop proxy;
  private final HttpUriRequestBase outgoing;
  private final BooleanSupplier mayBegin;
  private @Nullable HttpClientConnection used;
  private boolean newConnection;
  private boolean stale;
  private boolean written;

  SendAttempt(ApacheClient client, String method, HttpUrl url, BooleanSupplier mayBegin)
      throws RequestFailure {
    this.client = client;
    this.url = url;
    this.mayBegin = mayBegin;
    proxy = client.proxy.hopTo(url).orElse(null);
    outgoing = new HttpUriRequestBase(method, ROOT);
  }

  /** Null if the pooled connection turned out to be closed, in which case nothing was written. */
  @Nullable HttpAnswer send(Map<String, String> headers, byte @Nullable [] body)
      throws RequestFailure {
    try {
      outgoing.setScheme(url.scheme());
      outgoing.setAuthority(new URIAuthority(url.host(), url.hasUsualPort() ? -1 : url.port()));
      outgoing.setPath(url.target());
      headers.forEach(outgoing::addHeader);
      outgoing.setEntity(body == null ? null : new ByteArrayEntity(body, null));
      ClassicHttpResponse response = client.http.executeOpen(host(url), outgoing, this);
      return new HttpAnswer(response, requireNonNull(used));
    } catch (IOException | RuntimeException e) {
      // HttpClient throws unchecked exceptions too when another thread cancels it.
      if (stale) {
        return null;
      }
      throw written ? new RequestFailure(RequestFailure.LOST, true) : whyUnsent(e);
    }
  }

  /** Closes the connection, unless it is back in the pool. For any thread. */
  void cancel() {
    outgoing.cancel();
  }

  HttpRoute route() {
    return proxy == null
        ? new HttpRoute(host(url), null, url.secure())
        : new HttpRoute(host(url), null, host(proxy.url()), url.secure());
  }

  void connected() {
    newConnection = true;
  }

  void beforeWriting(ClassicHttpRequest request, HttpClientConnection connection)
      throws IOException {
    // Inside a tunnel the server reads the headers, and must not see the proxy's password.
    if (proxy != null && proxy.authorization() != null && (opensTunnel(request) || !url.secure())) {
      request.setHeader("Proxy-Authorization", proxy.authorization());
    }
    if (opensTunnel(request)) {
      connection.setSocketTimeout(ApacheClient.SET_UP);
      return;
    }
    if (proxy != null && !url.secure()) {
      // HttpClient would write an IPv6 address in the first line without its brackets.
      request.setAuthority(null);
      request.setPath(url.text());
    }
    Socket socket = ((ManagedHttpClientConnection) connection).getSocket();
    if (newConnection) {
      client.addresses.answered(
          (proxy == null ? url : proxy.url()).host(), socket.getInetAddress());
    } else if (!isQuiet(socket.getChannel())) {
      stale = true;
      throw new IOException("the server has closed this connection");
    }
    connection.setSocketTimeout(Timeout.DISABLED);
    if (!mayBegin.getAsBoolean()) {
      throw RequestFailure.unsent("the call was given up");
    }
    used = connection;
    written = true;
  }

  /** HttpClient would pass off a proxy's refusal as the server's response. */
  void afterReading(ClassicHttpRequest request, ClassicHttpResponse response) throws IOException {
    int status = response.getCode();
    // Without a tunnel, only a 407 is surely the proxy's own, and proves that it sent nothing on.
    if (opensTunnel(request) ? status != 200 : proxy != null && !url.secure() && status == 407) {
      written = false;
      String advice =
          status == 407 || status == 401
              ? "check the user and password in " + (url.secure() ? "HTTPS_PROXY" : "HTTP_PROXY")
              : "a host that it cannot reach goes in NO_PROXY";
      throw RequestFailure.unsent("the proxy answered with status " + status + "; " + advice);
    }
  }

  private RequestFailure whyUnsent(Exception failure) {
    return switch (failure) {
      case RequestFailure explained -> explained;
      case SSLException _ ->
          RequestFailure.unsent(
              "the TLS handshake failed; check that its certificate is trusted and names the host."
                  + " A private CA goes in SSL_CERT_FILE");
      case UnknownHostException _ ->
          RequestFailure.unsent(
              (proxy == null ? "its" : "the proxy's") + " host name is not known");
      default ->
          RequestFailure.unsent(
              "no connection could be made" + (proxy == null ? "" : " through the proxy " + proxy));
    };
  }

  private static boolean opensTunnel(ClassicHttpRequest request) {
    return request.getMethod().equals("CONNECT");
  }

  /**
   * Whether the server has neither closed this idle connection nor spoken on it. HttpClient's own
   * check would wait a millisecond on every request.
   */
  private static boolean isQuiet(SocketChannel channel) {
    try {
      channel.configureBlocking(false);
      boolean quiet = channel.read(ByteBuffer.allocate(1)) == 0;
      channel.configureBlocking(true);
      return quiet;
    } catch (IOException e) {
      return false;
    }
  }

  private static HttpHost host(HttpUrl url) {
    return new HttpHost(url.scheme(), url.host(), url.port());
  }
}
