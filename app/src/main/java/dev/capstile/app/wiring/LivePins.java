package dev.capstile.app.wiring;

import dev.capstile.gateway.upstream.ServerSpec;
import dev.capstile.gateway.upstream.pin.LockFileState;
import dev.capstile.gateway.upstream.pin.PinnedDefinitions;
import dev.capstile.gateway.upstream.pin.PinnedTools;
import dev.capstile.internal.store.AlertCause;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.tool.ToolSource;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The pins of a running gate, which follow the lock file and the ledger. */
final class LivePins implements PinnedTools.Context, AutoCloseable {
  private static final System.Logger LOG = System.getLogger(LivePins.class.getName());

  /** Far more than a real server has, so that one which makes up names cannot fill the audit. */
  private static final int MAX_RECORDED = 1000;

  /** Only lists wait this long for an accepted change. A call asks the ledger itself. */
  private static final Duration REFRESH_INTERVAL = Duration.ofSeconds(1);

  private final Set<List<String>> recorded = ConcurrentHashMap.newKeySet();
  private final Set<PinnedTools> inUse = ConcurrentHashMap.newKeySet();
  private final LockFileWatcher lock;
  private final Journal journal;
  private final String configuration;
  private final boolean readOnly;
  private volatile @Nullable PinnedTools configured;
  private volatile Instant nextRefresh = Instant.MIN;

  LivePins(LockFileWatcher lock, Journal journal, String configuration, boolean readOnly) {
    this.lock = lock;
    this.journal = journal;
    this.configuration = configuration;
    this.readOnly = readOnly;
  }

  @Override
  public Journal journal() {
    return journal;
  }

  @Override
  public boolean readOnly() {
    return readOnly;
  }

  @Override
  public String configuration() {
    return configuration;
  }

  @Override
  public LockFileState lockFile() {
    return lock.current();
  }

  /** Records it once, as no agent may ever try to call the tool. */
  @Override
  public void differs(String tool, String pins) {
    List<String> key = List.of(tool, pins);
    if (!readOnly && recorded.size() < MAX_RECORDED && recorded.add(key)) {
      Map<String, Object> detail = new TreeMap<>(Map.of("tool", tool, "pins", pins));
      var event = new ChainEntry.Event(AlertCause.TOOL_CHANGED, null, "capstile", detail);
      journal.post(ledger -> ledger.append(event), () -> recorded.remove(key));
    }
  }

  /** The configured servers' tools under their pins, in place of the earlier configuration's. */
  PinnedTools configure(ToolSource tools, List<ServerSpec> servers) {
    PinnedTools earlier = configured;
    if (earlier != null) {
      remove(earlier);
    }
    var pinned = PinnedTools.configured(tools, servers, this);
    inUse.add(pinned);
    configured = pinned;
    return pinned;
  }

  /** An editor's tools under their pins. The caller removes them when the session ends. */
  PinnedTools addEditors(ToolSource tools, List<ServerSpec> servers) {
    var pinned = PinnedTools.ofEditor(tools, servers, this);
    inUse.add(pinned);
    return pinned;
  }

  void remove(PinnedTools tools) {
    if (inUse.remove(tools)) {
      tools.release();
    }
  }

  /** What is accepted of the configured servers. */
  PinnedDefinitions accepted() {
    PinnedTools tools = configured;
    return tools == null ? PinnedDefinitions.EMPTY : tools.accepted();
  }

  /** A sentence for each configured tool that its pin keeps from running. */
  List<String> withheld() {
    PinnedTools tools = configured;
    return tools == null ? List.of() : tools.withheld();
  }

  /** Applies a changed lock file, and pins that others accepted. For one thread; never throws. */
  void look(Runnable changed) {
    Instant now = Instant.now();
    LockFileState before = lock.current();
    lock.look(now);
    if (!before.equals(lock.current())) {
      announce(before.label(), lock.current().label(), changed);
    }
    if (now.isAfter(nextRefresh)) {
      nextRefresh = Instant.MAX;
      // On its own thread, so that a slow ledger holds up no edit of the configuration.
      Thread.startVirtualThread(() -> refresh(changed));
    }
  }

  @Override
  public void close() {
    inUse.forEach(this::remove);
  }

  private void refresh(Runnable changed) {
    try {
      for (PinnedTools tools : inUse) {
        if (tools.refresh()) {
          changed.run();
        }
      }
    } finally {
      nextRefresh = Instant.now().plus(REFRESH_INTERVAL);
    }
  }

  /** The new file applies even if the ledger cannot record that. */
  private void announce(String from, String to, Runnable changed) {
    if (from.equals(to)) {
      return;
    }
    recorded.clear();
    changed.run();
    try {
      Map<String, Object> detail = new TreeMap<>(Map.of("from", from, "to", to));
      journal.append(new ChainEntry.Event("pins_changed", null, "configuration", detail));
    } catch (StoreException e) {
      LOG.log(Level.WARNING, () -> "the change of pins was not recorded: " + e.getMessage());
    }
  }
}
