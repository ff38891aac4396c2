package dev.capstile.gateway.upstream.mcp;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.gateway.mcp.ListKind;
import dev.capstile.gateway.mcp.MendedTool;
import dev.capstile.gateway.mcp.ParamHeaders;
import dev.capstile.gateway.mcp.SchemaSpelling;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The tools that a server listed last. They outlive its process, so that a call can restart it. */
final class ToolList {
  /** Callers stop waiting long before, so this only frees a thread from a server that hangs. */
  private static final Duration RELOAD_TIME = Duration.ofMinutes(1);

  /** A server that works on one request at a time may be busy; its last list is used after this. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** The connection that a list came from, and until when that list is used without asking. */
  private record Freshness(McpConnection connection, Instant until) {}

  private final Consumer<String> log;
  private final Runnable changed;
  private final AtomicBoolean reloadQueued = new AtomicBoolean();
  private volatile @Nullable List<JsonNode> tools;
  private final AtomicBoolean missed = new AtomicBoolean();
  private volatile @Nullable Freshness freshness;

  /** Not this object's lock, which is held for as long as the server takes to list. */
  private final Object reloadLock = new Object();

  private volatile CompletableFuture<Boolean> reloaded = CompletableFuture.completedFuture(true);
  private final AtomicInteger reloads = new AtomicInteger();

  ToolList(Consumer<String> log, Runnable changed) {
    this.log = log;
    this.changed = changed;
  }

  /** Empty until the server has listed its tools; then the same list until they change. */
  Optional<List<JsonNode>> known() {
    return Optional.ofNullable(tools);
  }

  /** A tool's input schema; a missing node if there is no such tool. */
  JsonNode schema(String name) {
    return known().orElse(List.of()).stream()
        .filter(tool -> tool.path("name").stringValue("").equals(name))
        .findFirst()
        .orElse(MissingNode.getInstance())
        .path("inputSchema");
  }

  /**
   * Someone goes on without these tools, and must be told when they arrive. True the first time.
   */
  boolean markMissed() {
    return missed.compareAndSet(false, true);
  }

  /** One at a time, so that an older list never replaces a newer one. */
  synchronized void load(McpConnection connection, Instant deadline) throws IOException {
    var age = new ListAge(connection.negotiated().capabilities());
    Map<JsonNode, JsonNode> byName = new HashMap<>();
    known().orElse(List.of()).forEach(old -> byName.putIfAbsent(old.path("name"), old));
    List<JsonNode> listed =
        connection.list(ListKind.TOOLS, deadline, age::read).stream()
            .filter(tool -> isCallable(tool, connection))
            .map(tool -> asSpeltBefore(tool, byName.getOrDefault(tool.path("name"), tool)))
            .toList();
    List<JsonNode> before = tools;
    if (!listed.equals(before)) {
      tools = listed;
      listed.forEach(tool -> reportMending(tool, connection));
      if (before != null || missed.get()) {
        Thread.startVirtualThread(changed);
      }
    }
    freshness = new Freshness(connection, Instant.now().plus(age.limit()));
  }

  /** Whether the list came from a process or session that has ended since. */
  boolean isFromEndedConnection() {
    Freshness last = freshness;
    return last != null && !last.connection().isOpen();
  }

  /** Asks the server again if the list is old, as it may have changed without a word. */
  void reloadIfOld() {
    Freshness last = freshness;
    if (last != null && Instant.now().isAfter(last.until()) && last.connection().isOpen()) {
      synchronized (reloadLock) {
        if (reloads.get() == 0 && last.equals(freshness)) {
          reloadSoon(last.connection());
        }
      }
    }
  }

  /** Waits briefly for a list that is on its way. */
  void awaitReload() {
    reloaded.join();
  }

  /** Reloads in the background; a burst of changes costs one more listing. */
  void reloadSoon(McpConnection connection) {
    synchronized (reloadLock) {
      if (reloadQueued.compareAndSet(false, true)) {
        reloads.incrementAndGet();
        var done = new CompletableFuture<Boolean>();
        reloaded = done.completeOnTimeout(false, PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        Thread.startVirtualThread(() -> reload(connection, done));
      }
    }
  }

  /** Another spelling is no change, for clients or for a call that is on its way. */
  private static JsonNode asSpeltBefore(JsonNode tool, JsonNode old) {
    return old.equals(tool) || SchemaSpelling.same(JsonTrees.toMap(old), JsonTrees.toMap(tool))
        ? old
        : tool;
  }

  private void reportMending(JsonNode tool, McpConnection connection) {
    if (tool instanceof ObjectNode listed
        && tool.has("inputSchema")
        && !MendedTool.of(listed).equals(listed)) {
      log.accept(
          connection
              .redactor()
              .clean(
                  "mending the definition of "
                      + tool.path("name")
                      + ", which clients would reject"));
    }
  }

  private boolean isCallable(JsonNode tool, McpConnection connection) {
    Optional<String> fault =
        connection.hasParamHeaders()
            ? ParamHeaders.fault(tool.path("inputSchema"))
            : Optional.empty();
    fault.ifPresent(
        why ->
            log.accept(
                connection.redactor().clean("not offering " + tool.path("name") + ": " + why)));
    return fault.isEmpty();
  }

  private synchronized void reload(McpConnection connection, CompletableFuture<Boolean> done) {
    reloadQueued.set(false);
    try {
      if (tools != null) {
        load(connection, Instant.now().plus(RELOAD_TIME));
      }
    } catch (IOException e) {
      log.accept("keeping its last list of tools: " + e.getMessage());
      Freshness last = freshness;
      if (last != null) {
        freshness = new Freshness(last.connection(), Instant.now().plus(ListAge.SHORTEST));
      }
    } finally {
      reloads.decrementAndGet();
      done.complete(true);
    }
  }
}
