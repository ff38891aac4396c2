package dev.capstile.gateway.door.http;

import dev.capstile.internal.config.YamlNode;
import io.helidon.http.HeaderNames;
import io.helidon.webserver.http.ServerRequest;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names that the door answers to, and the pages that may call it. A page can point its own name
 * at this machine (DNS rebinding), but its requests still carry that name. An IP address cannot be
 * pointed anywhere, so every one is let in, and health probes need no setting.
 *
 * @param url where clients reach the door, as an origin; null if each request is to say
 */
public record AllowedOrigins(@Nullable String url, List<String> hosts, List<String> origins) {
  static final AllowedOrigins LOCAL = new AllowedOrigins(null, List.of(), List.of());

  private static final String NAME = "[a-z0-9_.-]+";
  private static final String HOST_AND_PORT = "(" + NAME + "|\\[[0-9a-f:.]+\\])(?::\\d{1,5})?";
  private static final Pattern AUTHORITY = Pattern.compile(HOST_AND_PORT);
  private static final Pattern ORIGIN = Pattern.compile("[a-z][a-z0-9+.-]*://" + HOST_AND_PORT);
  private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[.*\\]");

  /** Reads its keys of the {@code serve:} section. */
  static AllowedOrigins read(YamlNode section) {
    return new AllowedOrigins(
        section.find("url").map(AllowedOrigins::url).orElse(null),
        section.names("hosts").stream().map(AllowedOrigins::host).toList(),
        section.names("origins").stream().map(AllowedOrigins::origin).toList());
  }

  /** The refusal of a request that is for another name, or from another site's page. */
  Optional<HttpReply> refusal(ServerRequest request, ListenAddress listen) {
    String authority = authority(request);
    Matcher host = AUTHORITY.matcher(authority);
    if (!host.matches() || !answersTo(host.group(1), listen)) {
      return Optional.of(
          HttpReply.refusing(
              403,
              "unknown_host",
              "the Host is not among the 'hosts' under 'serve', or its 'url'"));
    }
    for (String origin : request.headers().all(HeaderNames.ORIGIN, List::of)) {
      if (!admits(lower(origin), authority)) {
        return Optional.of(
            HttpReply.refusing(
                403, "unknown_origin", "the Origin is not among the 'origins' under 'serve'"));
      }
    }
    return Optional.empty();
  }

  /** Where the client of a request that was not refused reaches the door. */
  String base(ServerRequest request) {
    return url != null ? url : (request.isSecure() ? "https://" : "http://") + authority(request);
  }

  private boolean answersTo(String host, ListenAddress listen) {
    return host.equalsIgnoreCase(listen.host())
        || host.equals("localhost")
        || hosts.contains(host)
        || ADDRESS.matcher(host).matches()
        || (url != null && url.matches("https?://" + Pattern.quote(host) + "(:\\d+)?"));
  }

  /** Either scheme is the door's own, as a proxy in front of it may have ended TLS. */
  private boolean admits(String origin, String authority) {
    return origin.equals("http://" + authority)
        || origin.equals("https://" + authority)
        || origin.equals(url)
        || origins.contains(origin);
  }

  private static String authority(ServerRequest request) {
    return lower(String.join(",", request.headers().all(HeaderNames.HOST, List::of)));
  }

  private static String host(YamlNode node) {
    String host = lower(node.text());
    if (!host.matches(NAME)) {
      throw node.origin()
          .error("a host is a name such as gate.example.com, with no scheme, port or *");
    }
    return host;
  }

  private static String url(YamlNode node) {
    String url = asBrowsersSpell(node.text());
    if (!url.matches("https?://" + HOST_AND_PORT)) {
      throw node.origin().error("'url' must be like https://gate.example.com, with no path");
    }
    return url;
  }

  private static String origin(YamlNode node) {
    String origin = asBrowsersSpell(node.text());
    if (!ORIGIN.matcher(origin).matches()) {
      throw node.origin().error("an origin is like https://app.example.com, with no path or *");
    }
    return origin;
  }

  private static String asBrowsersSpell(String origin) {
    return lower(origin)
        .replaceFirst("/$", "")
        .replaceFirst("^(?:(http://.*):80|(https://.*):443)$", "$1$2");
  }

  private static String lower(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }
}
