package dev.capstile.gateway.upstream.oauth;

import dev.capstile.service.http.HttpUrl;
import java.net.URI;
import java.util.Optional;

/** Checks the URLs that servers and issuers name. */
final class OAuthUrls {
  private OAuthUrls() {}

  /** Empty unless this is an http or https URL with no user and no fragment. */
  static Optional<URI> parse(String text) {
    return HttpUrl.parse(text).filter(_ -> !text.contains("#")).map(_ -> URI.create(text.strip()));
  }

  /**
   * A URL that the sign-in to {@code server} may use. It is the server's own or HTTPS, and it is on
   * this machine only if the configuration already points here.
   */
  static URI requireSafe(String text, OAuthSettings server) throws SignInException {
    boolean local =
        isLoopback(server.url())
            || (server.issuer() != null && isLoopback(URI.create(server.issuer())));
    return parse(text)
        .filter(
            url ->
                origin(url).equals(origin(server.url()))
                    || (isLoopback(url) ? local : isHttps(url)))
        .orElseThrow(
            () ->
                new SignInException(
                    "its sign-in names an address that is not a remote https:// URL"));
  }

  /** For a URL that has been checked. */
  static HttpUrl target(URI url) {
    return HttpUrl.parse(url.toString()).orElseThrow();
  }

  static boolean isHttps(URI url) {
    return target(url).secure();
  }

  static boolean isLoopback(URI url) {
    return target(url).isLoopback();
  }

  /** In lower case, and without the scheme's default port. */
  static String origin(URI url) {
    return target(url).toString();
  }

  /** Without a final slash, so the root's is empty. */
  static String path(URI url) {
    return url.getRawPath().replaceFirst("/$", "");
  }
}
