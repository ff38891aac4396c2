package dev.capstile.bench.history;

import dev.capstile.call.Field;
import dev.capstile.internal.json.JsonHash;
import dev.capstile.internal.store.CallRecord;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.IntentRecord;
import dev.capstile.internal.store.RecordedOutcome;
import dev.capstile.internal.writes.StoredAuthorization;
import dev.capstile.internal.writes.StoredResult;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Made-up calls of twelve agents, the same on every run. Three in ten are writes, one in twenty is
 * blocked, and one write in two thousand stays unknown. Runs have some twenty calls, every call has
 * its own trace, and most resources come up once.
 */
final class Traffic {
  static final int AGENTS = 12;

  private static final List<String> SERVICES = List.of("fs", "github", "shop", "notes");
  private static final List<String> READS = List.of("get", "list", "search");
  private static final List<String> WRITES = List.of("create", "update");

  private final SplittableRandom random = new SplittableRandom(1);
  private final String policyHash = hex(4);
  private final String[] runs = new String[AGENTS];
  private final String[] actors = new String[AGENTS];

  /** The configuration under which these calls could have been made. */
  static String configuration() {
    var yaml = new StringBuilder("version: 1\nstore: ledger.db\nagents:\n");
    for (int agent = 0; agent < AGENTS; agent++) {
      yaml.append("  agent-").append(agent).append(":\n    allow:\n");
      for (String service : SERVICES) {
        yaml.append("      - ").append(rule(service + ".read", agent)).append('\n');
        yaml.append("      - ").append(rule(service + ".write", agent)).append('\n');
      }
    }
    return yaml.toString();
  }

  /** The entries of the next call. */
  List<ChainEntry> next(Instant now) {
    int agent = random.nextInt(1 + random.nextInt(AGENTS));
    if (runs[agent] == null || random.nextInt(20) == 0) {
      runs[agent] = id("run", now);
      actors[agent] = "user-" + random.nextInt(200);
    }
    boolean write = random.nextInt(10) < 3;
    boolean blocked = random.nextInt(20) == 0;
    String service = SERVICES.get((agent + random.nextInt(2)) % SERVICES.size());
    String name = service + (write ? ".write" : ".read");
    String cap =
        "%s on item:acme/team-%d/src/part-%d/%s"
            .formatted(name, blocked ? agent + 1 : agent, random.nextInt(40), hex(1));
    Map<String, Object> need =
        blocked
            ? Map.of("cap", cap, "verdict", "deny", "reason", "out_of_scope")
            : Map.of(
                "cap",
                cap,
                "verdict",
                "allow",
                "rule",
                "allow " + rule(name, agent),
                "origin",
                "capstile.yaml:12");
    List<String> verbs = write ? WRITES : READS;
    var call =
        new CallRecord(
            id("call", now),
            "mcp",
            "agent-" + agent,
            service + "__" + verbs.get(random.nextInt(verbs.size())),
            write ? "write" : "read",
            hex(4),
            fields(agent, now),
            false,
            policyHash,
            Map.of("needs", List.of(need)));
    Duration took = Duration.ofMillis(random.nextInt(1, 400));
    if (blocked) {
      Map<String, Object> detail = Map.of("message", call.agentId() + " lacks " + cap);
      return List.of(
          new ChainEntry.Answered(
              call, new RecordedOutcome("blocked", "out_of_scope", took, detail)));
    }
    int luck = random.nextInt(2000);
    var ending =
        new RecordedOutcome(
            write && luck == 0 ? "unknown" : luck < 40 ? "error" : "success", null, took, Map.of());
    return write
        ? List.of(new ChainEntry.Intent(call), new ChainEntry.Settled(call.callId(), ending))
        : List.of(new ChainEntry.Answered(call, ending));
  }

  /** The claims that the writes among these entries leave, each with a key and an answer. */
  static List<IntentRecord> claims(List<ChainEntry> entries, Instant until) {
    String answer = new StoredResult(null, Map.of("text", "done"), null).encode(Long.MAX_VALUE);
    var progress = new IntentRecord.Progress(IntentRecord.State.ANSWERED, until, null, answer);
    String grounds = new StoredAuthorization(List.of(), Map.of(), "").encode();
    List<IntentRecord> claims = new ArrayList<>();
    for (ChainEntry entry : entries) {
      if (entry instanceof ChainEntry.Intent(CallRecord call)) {
        String hash = JsonHash.SHA_256.of(call.callId());
        String key = hash.substring(0, 32);
        List<String> resources = List.of(hash.substring(48));
        var write =
            new IntentRecord.Write(
                key, hash.substring(32), "session", key, null, resources, grounds, List.of());
        claims.add(new IntentRecord(call.callId(), write, progress));
      }
    }
    return claims;
  }

  private Map<Field, String> fields(int agent, Instant now) {
    return Map.of(
        Field.ACTOR_ID,
        actors[agent],
        Field.WORKSPACE_ID,
        "default",
        Field.SESSION_ID,
        "session" + runs[agent].substring(3),
        Field.RUN_ID,
        runs[agent],
        Field.TOOL_CALL_ID,
        id("tc", now),
        Field.TRACE_ID,
        hex(2));
  }

  private static String rule(String name, int agent) {
    return name + " on item:acme/team-" + agent + "/**";
  }

  private String id(String prefix, Instant now) {
    return prefix + "_" + Long.toHexString(now.toEpochMilli()) + hex(1);
  }

  private String hex(int longs) {
    byte[] bytes = new byte[longs * Long.BYTES];
    random.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
