package dev.capstile.internal.grants;

import static java.util.Objects.requireNonNullElseGet;

import dev.capstile.internal.rules.GrantedRule;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.Grant;
import dev.capstile.internal.store.GrantReader;
import dev.capstile.internal.store.LedgerPoller;
import dev.capstile.internal.store.StoreException;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Adds the ledger's live grants to a policy. Expiry holds at once, and a new or revoked grant
 * within a second. While the ledger cannot be read, no grant holds.
 */
public final class LiveGrants {
  private static final System.Logger LOG = System.getLogger(LiveGrants.class.getName());

  private record Combined(Policy declared, List<GrantedRule> rules, Policy policy) {}

  private final GrantReader reader;
  private final Clock clock;
  private final LedgerPoller<List<GrantedRule>> live;
  private final AtomicBoolean warned = new AtomicBoolean();

  /** Kept while a grant lives, so that a link which is planted later cannot move its scope. */
  private Map<Grant, Optional<GrantedRule>> compiled = Map.of();

  private List<GrantedRule> rules = List.of();
  private volatile @Nullable Combined combined;

  public LiveGrants(GrantReader reader, Clock clock) {
    this.reader = reader;
    this.clock = clock;
    this.live = new LedgerPoller<>(clock, this::read);
  }

  /** The policy with the live grants; the same object until either changes. */
  public Policy addTo(Policy declared) {
    List<GrantedRule> current = live.get();
    Combined last = combined;
    if (last == null || !last.declared().equals(declared) || !last.rules().equals(current)) {
      last = new Combined(declared, current, declared.with(current));
      combined = last;
    }
    return last.policy();
  }

  private List<GrantedRule> read() {
    try {
      List<Grant> grants = reader.liveAt(clock.instant());
      warned.set(false);
      return compile(grants);
    } catch (StoreException e) {
      if (!warned.getAndSet(true)) {
        LOG.log(Level.WARNING, () -> "no grant holds for now: " + e.getMessage());
      }
      return List.of();
    }
  }

  private synchronized List<GrantedRule> compile(List<Grant> grants) {
    Map<Grant, Optional<GrantedRule>> next = new LinkedHashMap<>();
    for (Grant grant : grants) {
      next.put(grant, requireNonNullElseGet(compiled.get(grant), () -> tryToCompile(grant)));
    }
    // An unchanged list stays the same object, which each call can compare at no cost.
    if (!next.equals(compiled)) {
      compiled = next;
      rules = next.values().stream().flatMap(Optional::stream).toList();
    }
    return rules;
  }

  /** The grant as a rule; empty, with a warning, if it no longer compiles. */
  public static Optional<GrantedRule> tryToCompile(Grant grant) {
    try {
      return Optional.of(Grants.rule(grant));
    } catch (IllegalArgumentException e) {
      LOG.log(Level.WARNING, () -> e.getMessage() + " (" + grant.id() + " does not hold)");
      return Optional.empty();
    }
  }
}
