package dev.capstile.gateway.upstream.mcp;

import java.time.Duration;
import tools.jackson.databind.JsonNode;

/** How long a list of tools is used before the server is asked again, going by its pages. */
final class ListAge {
  /** A {@code ttlMs} of zero, or none, would otherwise cost a second request for every call. */
  static final Duration SHORTEST = Duration.ofSeconds(1);

  /** Some servers promise to announce changes and cannot, such as a stateless one over HTTP. */
  private static final Duration IF_ANNOUNCED = Duration.ofMinutes(1);

  /** A server does not get to choose that it is never checked again. */
  private static final Duration LONGEST = Duration.ofMinutes(5);

  private final Duration withoutTtl;
  private long millis = LONGEST.toMillis();

  ListAge(JsonNode capabilities) {
    withoutTtl = capabilities.at("/tools/listChanged").asBoolean(false) ? IF_ANNOUNCED : SHORTEST;
  }

  void read(JsonNode page) {
    long ttl = (long) page.path("ttlMs").asDouble(0);
    millis = Math.min(millis, ttl > 0 ? ttl : withoutTtl.toMillis());
  }

  Duration limit() {
    return Duration.ofMillis(Math.max(millis, SHORTEST.toMillis()));
  }
}
