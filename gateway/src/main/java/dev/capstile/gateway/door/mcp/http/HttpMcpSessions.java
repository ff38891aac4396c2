package dev.capstile.gateway.door.mcp.http;

import static java.util.stream.Collectors.groupingBy;

import dev.capstile.gateway.door.mcp.McpDoor;
import dev.capstile.internal.call.CallerKey;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The open sessions. Many clients never end theirs, so old ones expire or make way for new. */
final class HttpMcpSessions {
  /** Four times as many clients as can have a stream open. */
  static final int MAX = 4 * StreamableDoor.MAX_STREAMS;

  /** Some clients do not recover from a lost session, so one outlasts a night's pause. */
  static final Duration IDLE = Duration.ofHours(24);

  private final Map<String, HttpMcpSession> byId = new ConcurrentHashMap<>();
  private final McpDoor door;
  private final InstantSource clock;

  HttpMcpSessions(McpDoor door, InstantSource clock) {
    this.door = door;
    this.clock = clock;
  }

  /**
   * If there is no room, whoever has the most sessions loses the one that has rested longest.
   * Agents are compared first, so that spreading sessions over many tokens or runs does not protect
   * them.
   */
  synchronized HttpMcpSession open(Object owner, CallerKey caller) {
    Instant now = clock.instant();
    byId.values().stream().filter(session -> hasExpired(session, now)).forEach(this::end);
    if (byId.size() >= MAX) {
      List<HttpMcpSession> most = largestGroup(byId.values(), session -> session.caller.agentId());
      most = largestGroup(most, session -> session.caller.token());
      most = largestGroup(most, session -> session.owner);
      end(Collections.min(most, Comparator.comparing(session -> session.lastUsed)));
    }
    var session = new HttpMcpSession(UUID.randomUUID().toString(), owner, caller, door, now);
    byId.put(session.id, session);
    return session;
  }

  /** Counts as a use. Another owner's session looks like one that never was. */
  Optional<HttpMcpSession> find(String id, Object owner) {
    Instant now = clock.instant();
    HttpMcpSession session = byId.get(id);
    if (session == null || !session.owner.equals(owner) || hasExpired(session, now)) {
      return Optional.empty();
    }
    session.lastUsed = now;
    return Optional.of(session);
  }

  void end(HttpMcpSession session) {
    if (byId.remove(session.id, session)) {
      session.close();
    }
  }

  void endAll() {
    byId.values().forEach(this::end);
  }

  private static List<HttpMcpSession> largestGroup(
      Collection<HttpMcpSession> sessions, Function<HttpMcpSession, Object> key) {
    return Collections.max(
        sessions.stream().collect(groupingBy(key)).values(), Comparator.comparingInt(List::size));
  }

  private static boolean hasExpired(HttpMcpSession session, Instant now) {
    return now.isAfter(session.lastUsed.plus(IDLE));
  }
}
