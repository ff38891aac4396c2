package dev.capstile.gateway.door.http;

import dev.capstile.gateway.door.mcp.http.StreamableDoor;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.service.gate.SharedPermits;
import java.time.Duration;

/**
 * What the door's clients may take of it.
 *
 * @param memory what the bodies of the requests in flight count against
 * @param maxWait how long a client has for its headers, to start on its body, and to start on
 *     reading the answer
 * @param idle how long a connection is kept between requests
 */
record HttpLimits(
    int calls, int connections, int body, MemoryBudget memory, Duration maxWait, Duration idle) {

  /**
   * Beyond one for each call and stream: for idle clients, and for those who must be told to come
   * back.
   */
  private static final int SPARE_CONNECTIONS = 1024;

  /** Enough for three retransmissions on a bad link. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** Over the usual 60 s of a load balancer, which should be the one to hang up. */
  private static final Duration IDLE = Duration.ofSeconds(75);

  static HttpLimits of(ServeSettings settings) {
    return new HttpLimits(
        settings.maxInFlight(),
        SharedPermits.withReserve(settings.maxInFlight())
            + SharedPermits.withReserve(StreamableDoor.MAX_STREAMS)
            + SPARE_CONNECTIONS,
        settings.maxBody(),
        MemoryBudget.HEAP,
        PATIENCE,
        IDLE);
  }
}
