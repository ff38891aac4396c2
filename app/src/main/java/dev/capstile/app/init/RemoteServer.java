package dev.capstile.app.init;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.text.Utf8;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server that the client reaches at a URL. */
final class RemoteServer {
  private static final String AUTHORIZATION = "Authorization";
  private static final Pattern WITH_USER = Pattern.compile("(?i)(https?://)([^/?#]*)@(.*)");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)https?://(localhost|127[.\\d]+|\\[::1])([:/].*)?");

  private final ValueConverter values;
  private final Map<String, String> headers = new LinkedHashMap<>();
  private final Optional<Map<String, Object>> oauth;
  private final String url;

  RemoteServer(ServerEntry entry, ValueConverter values) {
    this.values = values;
    String given =
        entry
            .text("httpUrl", "url")
            .orElseThrow(
                () -> new ServerSkipped("it has no command and no URL; an extension may run it"))
            .strip();
    if (!given.matches("(?i)(https?://|[${]).*")) {
      throw new ServerSkipped("its URL is not http:// or https://");
    }
    oauth = ImportedSignIn.of(entry, values);
    if (entry.hasAny("headersHelper", "http_headers_helper")) {
      throw new ServerSkipped("a program makes its headers");
    }
    url = withoutUser(given);
    entry
        .map("headers", "http_headers")
        .forEach((name, value) -> headers.put(name, values.header(name, value)));
    entry
        .map("env_http_headers")
        .forEach((name, variable) -> headers.put(name, values.inherited(variable)));
    entry
        .text("bearer_token_env_var")
        .ifPresent(variable -> headers.put(AUTHORIZATION, "Bearer " + values.required(variable)));
  }

  String url() {
    return url;
  }

  Map<String, Object> keys() {
    Map<String, Object> keys = new LinkedHashMap<>();
    keys.put("url", values.whole("url", url, SecretDetector::inText));
    if (!headers.isEmpty()) {
      keys.put("headers", headers);
    }
    oauth
        .filter(given -> !given.isEmpty() && signsIn())
        .ifPresent(given -> keys.put("oauth", given));
    return keys;
  }

  /** Whether the entry says so. As in the clients, an Authorization header comes first. */
  boolean signsIn() {
    return oauth.isPresent()
        && headers.keySet().stream().noneMatch(AUTHORIZATION::equalsIgnoreCase);
  }

  /** Clients discover OAuth from a server's first refusal, so most entries do not mention it. */
  boolean mayNeedSignIn() {
    return headers.isEmpty() && !SecretDetector.inText(url) && !LOOPBACK.matcher(url).matches();
  }

  /** The gate takes a user and password only as a header. */
  private String withoutUser(String given) {
    Matcher parts = WITH_USER.matcher(given);
    if (!parts.matches()) {
      return given;
    }
    String user = parts.group(2);
    if (Pattern.compile("\\$|%(?!\\p{XDigit}{2})").matcher(user).find()) {
      throw new ServerSkipped("the user or password in its URL is not plain text");
    }
    String pair = Utf8.percentDecode(user) + (user.contains(":") ? "" : ":");
    String basic = "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    headers.put(AUTHORIZATION, values.literal(AUTHORIZATION, basic, true));
    return parts.group(1) + parts.group(3);
  }
}
