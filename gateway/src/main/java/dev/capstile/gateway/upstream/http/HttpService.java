package dev.capstile.gateway.upstream.http;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Call;
import dev.capstile.gateway.upstream.declared.PreparedRequest;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.jspecify.annotations.Nullable;

/** A server that is reached over HTTP: its URL, its headers and its connections. */
public final class HttpService {
  private static final int MAX_PORT = 65_535;

  private final String subject;
  private final URI url;
  private final RequestHeaders headers;
  private final ConnectionPool pool = new ConnectionPool();

  /** Reads the URL under {@code urlKey}, and the server's headers. Nothing is connected to. */
  public HttpService(String name, YamlNode server, String urlKey, SecretSettings secrets) {
    subject = "server " + name;
    url = url(server.require(urlKey), urlKey);
    headers = new RequestHeaders(server, url.getRawAuthority(), secrets);
  }

  /** The URL's path, encoded; may be empty. */
  public String path() {
    return url.getRawPath();
  }

  /** The URL's query, encoded; empty if it has none. */
  public String query() {
    return requireNonNullElse(url.getRawQuery(), "");
  }

  /**
   * A request with the contract's headers.
   *
   * @param path encoded, as is {@code query}; both are sent exactly as they are
   * @param body a JSON value; null for no body
   */
  public PreparedRequest request(
      String method,
      String path,
      String query,
      @Nullable Object body,
      Call call,
      Traceparent span,
      ResponseReader responses) {
    byte[] bytes = body == null ? null : Json.MAPPER.writeValueAsBytes(body);
    ClassicHttpRequest request = plain(method, path, query, bytes);
    headers.forEachOf(call, span, request::addHeader);
    return new HttpToolRequest(subject, new RoundTrip(url, pool, request), responses);
  }

  /** A request to the URL itself, with the configured headers and, in their place, {@code more}. */
  public RoundTrip trip(String method, Map<String, String> more, byte @Nullable [] body) {
    ClassicHttpRequest request = plain(method, path(), query(), body);
    more.forEach(request::setHeader);
    return new RoundTrip(url, pool, request);
  }

  private ClassicHttpRequest plain(
      String method, String path, String query, byte @Nullable [] body) {
    ClassicHttpRequest request = new BasicClassicHttpRequest(method, (String) null);
    request.setPath((path.isEmpty() ? "/" : path) + (query.isEmpty() ? "" : "?" + query));
    headers.forEachFixed(body != null, request::addHeader);
    if (body != null) {
      request.addHeader("Content-Length", body.length);
      request.setEntity(new ByteArrayEntity(body, null));
    }
    return request;
  }

  private static URI url(YamlNode node, String key) {
    String rule = key + " must be an http:// or https:// URL with no #fragment";
    URI url;
    try {
      url = new URI(new URI(node.text().strip()).toASCIIString());
    } catch (URISyntaxException e) {
      throw node.origin().error(rule);
    }
    if (url.getRawUserInfo() != null) {
      throw node.origin().error("a user and password belong in headers, as Authorization");
    }
    if (url.getHost() == null
        || url.getPort() > MAX_PORT
        || url.getRawFragment() != null
        || url.getRawPath().startsWith("//")
        || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
      throw node.origin().error(rule);
    }
    return url;
  }
}
