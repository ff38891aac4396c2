package dev.capstile.service.http;

import java.net.HttpCookie;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * The cookies of one session with one origin, by which a load balancer keeps the session on one
 * node. Domains and paths are not compared. Safe for concurrent use.
 */
public final class StickyCookies {
  /** A balancer sets two or three. With these bounds no server can fill the gate's memory. */
  private static final int MAX_COOKIES = 16;

  private static final int MAX_LENGTH = 4096;

  private final Map<String, HttpCookie> cookies = new LinkedHashMap<>();

  synchronized void takeFrom(HttpAnswer answer) {
    for (String header : answer.headers("Set-Cookie")) {
      for (HttpCookie cookie : parse(header)) {
        if (cookies.size() < MAX_COOKIES || cookies.containsKey(cookie.getName())) {
          cookies.put(cookie.getName(), cookie);
        }
      }
    }
  }

  /** The headers with these cookies, after any that are configured. */
  synchronized Map<String, String> addTo(Map<String, String> headers) {
    cookies.values().removeIf(HttpCookie::hasExpired);
    if (cookies.isEmpty()) {
      return headers;
    }
    var pairs = new StringJoiner("; ");
    cookies.forEach((name, cookie) -> pairs.add(name + "=" + cookie.getValue()));
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(headers);
    all.merge("Cookie", pairs.toString(), (configured, set) -> configured + "; " + set);
    return all;
  }

  private static List<HttpCookie> parse(String header) {
    try {
      return header.length() <= MAX_LENGTH && header.matches("[ -~]+")
          ? HttpCookie.parse(header)
          : List.of();
    } catch (IllegalArgumentException malformed) {
      return List.of();
    }
  }
}
