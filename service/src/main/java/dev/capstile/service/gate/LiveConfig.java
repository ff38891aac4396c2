package dev.capstile.service.gate;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.grants.LiveGrants;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.ChainEntry;
import dev.capstile.internal.store.Journal;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;

/** The configuration of a running gate with its live grants, and the listeners for changes. */
final class LiveConfig {
  private static final System.Logger LOG = System.getLogger(LiveConfig.class.getName());

  private final Journal journal;
  private final LiveGrants grants;
  private final AtomicReference<ConfigSnapshot> declared;
  private final AtomicReference<Policy> announced;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

  LiveConfig(Store store, Clock clock, ConfigSnapshot first) {
    this.journal = store.journal();
    this.grants = new LiveGrants(store.grants(), clock);
    this.declared = new AtomicReference<>(first);
    this.announced = new AtomicReference<>(first.policy());
  }

  ConfigSnapshot current() {
    ConfigSnapshot config = requireNonNull(declared.get());
    return config.withPolicy(grants.addTo(config.policy()));
  }

  void apply(ConfigSnapshot next) {
    String from = declared.getAndSet(next).policy().hash();
    String to = next.policy().hash();
    if (!from.equals(to)) {
      recordChange(from, to);
    }
    announced.set(current().policy());
    announce();
  }

  /** Returns what ends the subscription. */
  Runnable onChange(Runnable listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  void announce() {
    listeners.forEach(Runnable::run);
  }

  void announceGrants() {
    Policy policy = current().policy();
    if (!policy.equals(announced.getAndSet(policy))) {
      announce();
    }
  }

  private void recordChange(String from, String to) {
    Map<String, Object> detail = new TreeMap<>(Map.of("from", from, "to", to));
    try {
      journal.append(new ChainEntry.Event("policy_changed", null, "configuration", detail));
    } catch (StoreException e) {
      LOG.log(Level.WARNING, () -> "the change of policy was not recorded: " + e.getMessage());
    }
  }
}
