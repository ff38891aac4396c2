package dev.capstile.gateway.door.acp;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.pipeline.ExternalCalls.Report;
import dev.capstile.internal.pipeline.OpenPermissions;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.text.FieldText;
import dev.capstile.service.gate.Gate;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The tool calls that the agent reports in one session. Each that did not go through the gate is
 * recorded as observed when it ends, or when its turn does. One that the gate gave permission for
 * is also finished with the result that the agent reports. Safe for concurrent use.
 */
final class ToolCallReports {
  /** Far more than a model runs at once. Past it, the oldest is recorded as it stands. */
  private static final int MAX_OPEN = 256;

  private static final int MAX_PATHS = 20;
  private static final Pattern NAME = Pattern.compile("[\\w.:/-]{1,128}");
  private static final ToolCallReport EMPTY = new ToolCallReport(JsonTrees.object());

  private record Open(ToolCallReport report, Identity caller) {}

  final OpenPermissions permissions = new OpenPermissions();

  private final Gate gate;
  private final Path folder;
  private final LinkedHashMap<String, Open> open = new LinkedHashMap<>();

  /** Agents repeat a call's last update. Some use its id again for a new one. */
  private final Set<String> ended = new HashSet<>();

  /** For each call that was let through and has no result yet, the agent's id for it. */
  private final LinkedHashMap<String, String> permitted = new LinkedHashMap<>();

  private boolean replaying;

  ToolCallReports(Gate gate, Path folder) {
    this.gate = gate;
    this.folder = folder;
  }

  /** While a session is loaded, its agent tells of calls that it made long ago. */
  synchronized void replaying(boolean replaying) {
    this.replaying = replaying;
  }

  /** Takes a {@code tool_call} or {@code tool_call_update}. */
  synchronized void update(JsonNode update, Identity caller) {
    String id = update.path("toolCallId").stringValue("");
    Open before = open.get(id);
    if (update.path("sessionUpdate").stringValue("").equals("tool_call")
        && !hasEnded(EMPTY.with(update))) {
      ended.remove(id);
    }
    if (replaying || ended.contains(id)) {
      return;
    }
    var now = new Open(merged(update), before == null ? caller : before.caller());
    open.put(id, now);
    if (isOwnFetch(now.report())
        && (hasEnded(now.report()) || now.report().text("status").equals("in_progress"))) {
      markUntrusted(caller);
    }
    if (hasEnded(now.report())) {
      observe(requireNonNull(open.remove(id)));
      ended.add(id);
      boolean completed = now.report().text("status").equals("completed");
      finish(id::equals, completed ? Report.SUCCEEDED : Report.FAILED);
    } else if (open.size() > MAX_OPEN) {
      observe(open.pollFirstEntry().getValue());
    }
  }

  /** Finishes the gate's call {@code callId} when the agent reports how its tool call ended. */
  synchronized void expectResult(String callId, ToolCallReport toolCall) {
    permitted.put(callId, idOf(toolCall));
    if (permitted.size() > MAX_OPEN) {
      finishCall(permitted.firstEntry().getKey(), Report.NONE);
    }
  }

  /** All that is known of the call that {@code update} is about. */
  synchronized ToolCallReport merged(JsonNode update) {
    Open before = open.get(update.path("toolCallId").stringValue(""));
    return (before == null ? EMPTY : before.report()).with(update);
  }

  /** Whether the agent has said that it is making exactly this call. */
  synchronized boolean announces(Call call) {
    String args = CanonicalJson.of(call.args());
    return open.values().stream()
        .map(Open::report)
        .anyMatch(
            report ->
                report.gatedTool().equals(Optional.of(call.toolName()))
                    && CanonicalJson.of(arguments(report)).equals(args));
  }

  /** Records the calls that have not ended. */
  synchronized void flush() {
    open.values().forEach(this::observe);
    open.clear();
    ended.clear();
    finish(_ -> true, Report.NONE);
  }

  /** Reasonix asks permission under an id of its own, so its call is found by the same input. */
  private String idOf(ToolCallReport asked) {
    String id = asked.text("toolCallId");
    if (open.containsKey(id) || asked.input().isEmpty()) {
      return id;
    }
    return open.entrySet().stream()
        .filter(call -> call.getValue().report().input().equals(asked.input()))
        .map(Map.Entry::getKey)
        .filter(other -> !permitted.containsValue(other))
        .findFirst()
        .orElse(id);
  }

  private void finish(Predicate<String> toolCallId, Report result) {
    for (var call : Map.copyOf(permitted).entrySet()) {
      if (toolCallId.test(call.getValue())) {
        finishCall(call.getKey(), result);
      }
    }
  }

  private void finishCall(String callId, Report result) {
    permitted.remove(callId);
    permissions.close(callId);
    gate.finish(callId, result);
  }

  private void observe(Open call) {
    if (call.report().gatedTool().isEmpty()) {
      record("tool_observed", call.report(), call.caller(), Map.of("enforced", false));
    }
  }

  /** Records an event about a tool call. Its title and input may hold a secret, so are left out. */
  void record(String event, ToolCallReport report, Identity caller, Map<String, Object> more) {
    Map<String, Object> detail = new HashMap<>(more);
    report.nameInTitle().ifPresent(name -> detail.put("name", name));
    for (String member : List.of("toolCallId", "name", "kind", "status")) {
      if (NAME.matcher(report.text(member)).matches()) {
        detail.put(member, report.text(member));
      }
    }
    detail.put(
        "paths",
        new NamedFiles(report, folder)
            .paths().stream()
                .filter(path -> path.length() <= FieldText.MAX_LENGTH)
                .limit(MAX_PATHS)
                .toList());
    gate.recordEvent(event, caller, detail, arguments(report));
  }

  /**
   * The agent has the page whatever the ledger does, so a failing one is tried until it takes this.
   */
  private void markUntrusted(Identity caller) {
    try {
      gate.sessions().markUntrusted(caller, "the agent's own fetch");
    } catch (StoreException _) {
      CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS)
          .execute(() -> markUntrusted(caller));
    }
  }

  /** Agents fetch and search the web without asking, and only report it. */
  private static boolean isOwnFetch(ToolCallReport report) {
    return report.kind().equals("fetch") && report.gatedTool().isEmpty();
  }

  private static boolean hasEnded(ToolCallReport report) {
    return Set.of("completed", "failed").contains(report.text("status"));
  }

  private static Map<String, @Nullable Object> arguments(ToolCallReport report) {
    return report.input().isObject() ? JsonTrees.toMap(report.input()) : Map.of();
  }
}
