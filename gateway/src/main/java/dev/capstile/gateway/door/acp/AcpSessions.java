package dev.capstile.gateway.door.acp;

import dev.capstile.call.Call;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The open sessions, and which of them a call over MCP belongs to. Safe for concurrent use. */
final class AcpSessions {
  /** Which sessions an agent lets use one another's MCP connection. */
  private enum Sharing {
    NONE,
    SAME_FOLDER,
    ALL
  }

  private static final System.Logger LOG = System.getLogger(AcpSessions.class.getName());

  private final Map<String, AcpSession> byId = new ConcurrentHashMap<>();

  /** By the id of a sub-agent's session, whose calls are its parent's. */
  private final Map<String, AcpSession> parents = new ConcurrentHashMap<>();

  private volatile Sharing sharing;

  AcpSessions(boolean sharedMcp) {
    sharing = sharedMcp ? Sharing.ALL : Sharing.NONE;
  }

  /** An agent could lie about its name, but a name can only make the gate stricter. */
  void setAgentName(String name) {
    String known = name.toLowerCase(Locale.ROOT);
    if (known.contains("hermes")) {
      sharing = Sharing.ALL;
    } else if (known.contains("opencode") && sharing == Sharing.NONE) {
      sharing = Sharing.SAME_FOLDER;
    }
  }

  /** The session that is named, or the parent of the sub-agent that is. */
  @Nullable AcpSession findOrParent(JsonNode params) {
    AcpSession own = find(params);
    return own == null ? parents.get(Acp.sessionId(params)) : own;
  }

  @Nullable AcpSession find(JsonNode params) {
    return byId.get(Acp.sessionId(params));
  }

  /** Returns the session that had this id before, if any. */
  @Nullable AcpSession put(String id, AcpSession session) {
    return byId.put(id, session);
  }

  void addSubAgent(String subAgentsId, AcpSession parent) {
    if (!subAgentsId.isBlank()) {
      parents.putIfAbsent(subAgentsId, parent);
    }
  }

  void remove(AcpSession session) {
    byId.values().removeIf(session::equals);
    parents.values().removeIf(session::equals);
  }

  List<AcpSession> all() {
    return List.copyOf(byId.values());
  }

  /** Whose call came with this session's credential; empty if that cannot be told. */
  Optional<AcpSession> owner(AcpSession connection, Call call) {
    if (sharing == Sharing.NONE
        && !connection.isBusy()
        && all().stream().anyMatch(other -> other.isBusy() && other.reports.announces(call))) {
      LOG.log(
          Level.WARNING,
          "the agent uses one session's MCP connection for another, so calls are blocked while turns overlap");
      sharing = Sharing.ALL;
    }
    List<AcpSession> sharers =
        all().stream().filter(session -> share(session, connection)).toList();
    List<AcpSession> busy = sharers.stream().filter(AcpSession::isBusy).toList();
    return switch (busy.size()) {
      case 0 -> Optional.of(connection).filter(_ -> sharers.size() <= 1);
      case 1 -> Optional.of(busy.getFirst());
      default -> Optional.empty();
    };
  }

  private boolean share(AcpSession one, AcpSession other) {
    return switch (sharing) {
      case NONE -> one.equals(other);
      case SAME_FOLDER -> one.folder.equals(other.folder);
      case ALL -> true;
    };
  }
}
