package dev.capstile.internal.sessions;

import dev.capstile.call.Field;
import dev.capstile.internal.call.Credential;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.TurnState;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.store.LockKey;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which session a call belongs to. It is made only of what the caller cannot choose.
 *
 * @param runs the caller's runs, innermost first. Only a run that a host started has a state of its
 *     own; any other shares that of whoever started it, so nothing read in it stays behind.
 * @param own the conversation, or else the caller
 * @param origin whose state a conversation starts with; null if it starts with none
 */
public record SessionKey(List<String> runs, String own, @Nullable String origin) {
  /** 128 bits: no two sessions collide, even on purpose. */
  private static final int HASH_DIGITS = 32;

  /** The key of a caller, in the MCP session with this id if there is one. */
  public static SessionKey of(Identity caller, @Nullable String mcpSession) {
    String agent = caller.agentId();
    String bound = caller.bound().get(Field.SESSION_ID);
    TurnState turn = caller.turn();
    if (turn != null) {
      return new SessionKey(
          List.of(),
          id("client", agent, turn.sessionId() == null ? bound : turn.sessionId()),
          null);
    }
    ActiveRun run = caller.run();
    List<String> runs =
        run == null ? List.of() : run.chain().reversed().stream().map(ActiveRun::id).toList();
    Credential token = caller.credential();
    if (token == null) {
      return new SessionKey(
          runs,
          id(
              "local",
              agent,
              caller.bound().get(Field.ACTOR_ID),
              caller.bound().get(Field.WORKSPACE_ID),
              bound,
              mcpSession),
          null);
    }
    String ofToken = ofToken(agent, token.rootId()).own();
    return mcpSession == null || run != null
        ? new SessionKey(runs, ofToken, null)
        : new SessionKey(runs, id("mcp", agent, mcpSession), ofToken);
  }

  /** The key of a token's calls outside any MCP session or run of a host. */
  public static SessionKey ofToken(String agent, String tokenId) {
    return new SessionKey(List.of(), id("token", agent, tokenId), null);
  }

  /** The locks of work on this session. */
  public List<LockKey> locks() {
    return Stream.concat(runs.stream(), Stream.of(own)).map(LockKey.Kind.SESSION::of).toList();
  }

  private static String id(@Nullable String... parts) {
    return JsonHash.SHA_256.of(Arrays.asList(parts)).substring(0, HASH_DIGITS);
  }
}
