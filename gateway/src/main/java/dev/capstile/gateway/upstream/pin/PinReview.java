package dev.capstile.gateway.upstream.pin;

import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.mcp.ServerDescription;
import dev.capstile.gateway.upstream.mcp.ServerTool;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.PinRow;
import dev.capstile.internal.store.Transaction;
import dev.capstile.internal.tool.GatedTool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a configuration's servers differ from their pins, for a person to accept. */
public final class PinReview {
  /** One server's pins in the ledger. */
  private record Stored(Map<String, Object> accepted, Map<String, Object> waiting) {}

  private final String configuration;
  private final @Nullable PinnedDefinitions lock;

  /** What each server has listed, by key. One that is down has listed nothing. */
  private final Map<PinnedServer, Map<String, Object>> listed = new HashMap<>();

  private final List<PinnedServer> down = new ArrayList<>();
  private final Map<String, String> serversByTool = new HashMap<>();

  private PinnedDefinitions pinned;
  private final Map<String, Object> seen = new HashMap<>();
  private final List<PinChange> ofEditors = new ArrayList<>();

  /**
   * Compares with the lock file alone, until {@link #consult} is called.
   *
   * @param listings by name, of the servers that are up
   * @param offered the tools that callers are offered, which leaves out those whose names clash
   * @param lock null if there is no lock file
   */
  public PinReview(
      String configuration,
      List<ServerSpec> servers,
      Map<String, ServerDescription> listings,
      List<GatedTool> offered,
      @Nullable PinnedDefinitions lock) {
    this.configuration = configuration;
    for (GatedTool tool : offered) {
      if (tool.runner() instanceof ServerTool runner) {
        serversByTool.put(tool.name(), runner.server().settings().name());
      }
    }
    this.lock = lock;
    this.pinned = lock == null ? PinnedDefinitions.EMPTY : lock;
    servers.stream()
        .flatMap(spec -> PinnedServer.configured(spec, configuration).stream())
        .forEach(
            server -> {
              ServerDescription listing = listings.get(server.name());
              Map<String, Object> all = listing == null ? Map.of() : server.definitions(listing);
              listed.put(server, all);
              seen.putAll(byLockName(server, all));
              if (listing == null) {
                down.add(server);
              }
            });
  }

  /**
   * Pins the servers that are new, as a gate would, and adds what the ledger knows: the pins if
   * there is no lock file, and the differences that only a gate has seen.
   */
  public void consult(Journal journal) {
    Map<PinnedServer, Stored> rows = journal.commit(this::use);
    if (lock == null) {
      Map<String, Object> accepted = new HashMap<>();
      rows.forEach((server, row) -> accepted.putAll(byLockName(server, row.accepted())));
      pinned = new PinnedDefinitions(accepted);
    }
    rows.forEach((server, row) -> byLockName(server, row.waiting()).forEach(this::addSeen));
    ofEditors.addAll(journal.commit(this::changesOfEditors));
  }

  /** The differences that a lock file could accept. A server that is down has removed nothing. */
  public List<PinChange> changesOfConfigured() {
    return pinned.changesTo(new PinnedDefinitions(seen)).stream()
        .filter(change -> change.after() != null || !isDown(change.tool()))
        .toList();
  }

  /** Those, and the differences of the servers that editors have brought. */
  public List<PinChange> changes() {
    return Stream.concat(changesOfConfigured().stream(), ofEditors.stream()).toList();
  }

  /** The pins of the configured servers once these changes are accepted. */
  public PinnedDefinitions with(List<PinChange> accepted) {
    return pinned.with(accepted.stream().filter(change -> !ofEditors.contains(change)).toList());
  }

  /** Accepts these changes in the ledger, in one commit with the event that tells of it. */
  public void accept(Journal journal, List<PinChange> accepted, ChainEntry event) {
    journal.run(
        ledger -> {
          accept(ledger, accepted);
          ledger.append(event);
        });
  }

  private void accept(Transaction ledger, List<PinChange> accepted) {
    for (PinnedServer server :
        Stream.concat(listed.keySet().stream(), editors(ledger).stream()).toList()) {
      var stored = new StoredPins(ledger, server);
      Map<String, Object> pins = stored.accepted();
      Set<String> keys = new HashSet<>(pins.keySet());
      keys.addAll(stored.waiting().keySet());
      keys.addAll(listed.getOrDefault(server, Map.of()).keySet());
      for (PinChange change : accepted) {
        if (ofEditors.contains(change) != server.followsLock()) {
          keys.stream()
              .filter(key -> server.lockName(key).filter(change.tool()::equals).isPresent())
              .forEach(key -> pins.compute(key, (_, _) -> change.after()));
        }
      }
      if (stored.exist()) {
        stored.accept(pins);
      }
    }
  }

  private Map<PinnedServer, Stored> use(Transaction ledger) {
    Map<PinnedServer, Stored> rows = new HashMap<>();
    listed.forEach(
        (server, all) -> {
          var stored = new StoredPins(ledger, server);
          var accepted = down.contains(server) ? stored.accepted() : stored.use(all, lock);
          rows.put(server, new Stored(accepted, stored.waiting()));
        });
    return rows;
  }

  /** What a gate has seen counts only where the server has shown this process nothing new. */
  private void addSeen(String lockName, Object definition) {
    Object here = seen.get(lockName);
    if (here == null || PinnedDefinitions.same(here, pinned.definitions().get(lockName))) {
      seen.put(lockName, definition);
    }
  }

  private List<PinChange> changesOfEditors(Transaction ledger) {
    List<PinChange> changes = new ArrayList<>();
    for (PinnedServer server : editors(ledger)) {
      var stored = new StoredPins(ledger, server);
      var before = new PinnedDefinitions(byLockName(server, stored.accepted()));
      before.changesTo(new PinnedDefinitions(byLockName(server, stored.waiting()))).stream()
          .filter(change -> change.after() != null)
          .forEach(changes::add);
    }
    return changes;
  }

  private List<PinnedServer> editors(Transaction ledger) {
    return ledger.pins().at(PinnedServer.editorAddress(configuration)).stream()
        .map(PinRow::server)
        .map(name -> PinnedServer.ofEditor(name, configuration))
        .toList();
  }

  /** Leaves out a tool that the server lists and callers are not offered. */
  private Map<String, Object> byLockName(PinnedServer server, Map<String, Object> definitions) {
    Set<String> keysListed = listed.getOrDefault(server, Map.of()).keySet();
    Map<String, Object> named = new HashMap<>();
    definitions.forEach(
        (key, definition) ->
            server
                .lockName(key)
                .filter(
                    name ->
                        !PinnedServer.isTool(key)
                            || !keysListed.contains(key)
                            || server.name().equals(serversByTool.get(name)))
                .ifPresent(name -> named.put(name, definition)));
    return named;
  }

  private boolean isDown(String lockName) {
    return down.stream()
        .anyMatch(
            server ->
                lockName.startsWith(server.prefix())
                    || lockName.equals(PinnedDefinitions.instructionsOf(server.name())));
  }
}
