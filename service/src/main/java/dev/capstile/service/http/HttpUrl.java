package dev.capstile.service.http;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.config.YamlNode;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a request goes. Unlike {@link URI}, it takes a host with an underscore, as containers have.
 *
 * @param host in lower case; an IPv6 address has no brackets
 * @param path encoded, and sent exactly as it is; may be empty
 * @param query likewise
 */
public record HttpUrl(boolean secure, String host, int port, String path, String query) {
  private static final int MAX_PORT = 65_535;
  private static final Pattern AUTHORITY =
      Pattern.compile(
          "(?:\\[(?<ipv6>[\\p{XDigit}:.]+)]|(?<name>[\\w.-]+))(?::(?<port>\\d{1,5})?)?");

  /** Empty unless the text is an http or https URL with no user. A fragment is dropped. */
  public static Optional<HttpUrl> parse(String text) {
    URI url;
    try {
      url = new URI(new URI(text.strip()).toASCIIString());
    } catch (URISyntaxException quotesTheUrl) {
      return Optional.empty();
    }
    boolean secure = "https".equalsIgnoreCase(url.getScheme());
    Matcher authority = AUTHORITY.matcher(requireNonNullElse(url.getRawAuthority(), ""));
    if (!(secure || "http".equalsIgnoreCase(url.getScheme())) || !authority.matches()) {
      return Optional.empty();
    }
    String host = requireNonNullElse(authority.group("ipv6"), authority.group("name"));
    String digits = authority.group("port");
    int port = digits == null ? usualPort(secure) : Integer.parseInt(digits);
    String query = requireNonNullElse(url.getRawQuery(), "");
    return port > MAX_PORT
        ? Optional.empty()
        : Optional.of(
            new HttpUrl(secure, host.toLowerCase(Locale.ROOT), port, url.getRawPath(), query));
  }

  /** Reads a setting. Such a URL is often a secret, so no message quotes it. */
  public static HttpUrl read(YamlNode node) {
    String problem =
        node.text().matches("[^/]*//[^/?#]*@.*")
            ? "a name and password in the URL would not be sent; leave them out"
            : "write a whole URL that starts with https:// or http://, with no space in it";
    return parse(node.text()).orElseThrow(() -> node.origin().error(problem));
  }

  /** Another place on the same server. */
  public HttpUrl at(String otherPath, String otherQuery) {
    return new HttpUrl(secure, host, port, otherPath, otherQuery);
  }

  /** Where a link or a {@code Location} header leads from here; empty if it is no HTTP URL. */
  public Optional<HttpUrl> resolve(String reference) {
    if (reference.startsWith("?")) {
      return parse(origin() + path + reference); // URI would drop the last segment.
    }
    try {
      return parse(new URI(origin() + target()).resolve(new URI(reference)).toString());
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  /**
   * The same, but empty if it leads to another origin, which must not get this one's credentials. A
   * server behind a TLS proxy often calls itself {@code http://}; such a link stays on https.
   */
  public Optional<HttpUrl> resolveInOrigin(String reference) {
    return resolve(reference)
        .filter(
            next ->
                next.origin().equals(origin())
                    || (secure && !next.secure && next.authority().equals(authority())))
        .map(next -> at(next.path, next.query));
  }

  /** Whether the host is this machine by its spelling alone. */
  public boolean isLoopback() {
    return host.matches("localhost|127(\\.\\d{1,3}){3}|::1");
  }

  /** The whole URL, which may be a secret. */
  public String text() {
    return origin() + target();
  }

  /** Leaves out the path and the query, which may be secret. */
  @Override
  public String toString() {
    return origin();
  }

  String scheme() {
    return secure ? "https" : "http";
  }

  boolean hasUsualPort() {
    return port == usualPort(secure);
  }

  /** What follows the method in a request's first line. */
  String target() {
    return (path.isEmpty() ? "/" : path) + (query.isEmpty() ? "" : "?" + query);
  }

  private String origin() {
    return scheme() + "://" + authority();
  }

  private String authority() {
    return (host.contains(":") ? "[" + host + "]" : host) + (hasUsualPort() ? "" : ":" + port);
  }

  private static int usualPort(boolean secure) {
    return secure ? 443 : 80;
  }
}
