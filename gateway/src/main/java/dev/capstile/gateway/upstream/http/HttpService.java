package dev.capstile.gateway.upstream.http;

import dev.capstile.call.Call;
import dev.capstile.gateway.upstream.declared.PreparedRequest;
import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.call.Traceparent;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.service.http.Authorities;
import dev.capstile.service.http.HttpUrl;
import dev.capstile.service.http.OutboundHttp;
import dev.capstile.service.http.RoundTrip;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A server that is reached over HTTP: its URL, its headers and whom it trusts. */
public final class HttpService {
  private final String subject;
  private final HttpUrl url;
  private final RequestHeaders headers;
  private final OutboundHttp client;

  /** Reads the URL under {@code urlKey}, and the server's headers. Nothing is connected to. */
  public HttpService(String name, YamlNode server, String urlKey, SecretSettings secrets) {
    subject = "server " + name;
    url = url(server.require(urlKey), urlKey);
    headers = new RequestHeaders(server, secrets);
    client =
        server
            .find("ca_file")
            .map(file -> OutboundHttp.SHARED.trusting(authorities(file, secrets)))
            .orElse(OutboundHttp.SHARED);
  }

  public HttpUrl url() {
    return url;
  }

  /** The client for this server. It is the same one as long as {@code ca_file} holds the same. */
  public OutboundHttp client() {
    return client;
  }

  /** The configured {@code Content-Type}, or that of JSON. */
  public String contentType() {
    return headers.contentType();
  }

  /** A request with the contract's headers. */
  public PreparedRequest request(
      String method,
      HttpUrl target,
      @Nullable RequestBody body,
      Call call,
      Traceparent span,
      ResponseReader responses) {
    RoundTrip trip = trip(method, target);
    if (body != null) {
      trip.body(body.contentType(), body.content());
    }
    headers.forEachOf(call, span, trip::header);
    return new HttpToolRequest(subject, trip, responses);
  }

  /** A request with the configured headers, to a place on this server. */
  public RoundTrip trip(String method, HttpUrl target) {
    RoundTrip trip = client.request(method, target);
    headers.forEachFixed(trip::header);
    return trip;
  }

  private static Authorities authorities(YamlNode file, SecretSettings secrets) {
    try {
      return Authorities.read(secrets.watch(file.path()));
    } catch (IOException e) {
      throw file.origin().error("ca_file " + e.getMessage());
    }
  }

  private static HttpUrl url(YamlNode node, String key) {
    if (node.text().matches("[^/]*//[^/?#]*@.*")) {
      throw node.origin().error("a user and password belong in headers, as Authorization");
    }
    String rule = key + " must be an http:// or https:// URL with no #fragment";
    return HttpUrl.parse(node.text())
        .filter(url -> !node.text().contains("#") && !url.path().startsWith("//"))
        .orElseThrow(() -> node.origin().error(rule));
  }
}
