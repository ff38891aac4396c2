package dev.capstile.service.gate;

import dev.capstile.internal.pipeline.CallObserver;
import dev.capstile.internal.pipeline.ConfigSnapshot;
import dev.capstile.internal.pipeline.Pipeline;
import dev.capstile.internal.store.Store;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;

/** A {@link Gate} as its owner sees it, who changes its configuration and shuts it down. */
public final class LiveGate extends HarnessGate {
  public LiveGate(Store store, Clock clock, ConfigSnapshot first) {
    this(store, clock, new LiveConfig(store, clock, first));
  }

  private LiveGate(Store store, Clock clock, LiveConfig live) {
    super(
        store,
        clock,
        new Pipeline(store, clock, live::current),
        live,
        new InFlight(),
        UnaryOperator.identity());
  }

  /** From now on, tells this observer of every call that ends. */
  public void addObserver(CallObserver observer) {
    pipeline.addObserver(observer);
  }

  /** Every tool, and which of these agents might call it. */
  public List<ToolAccess> access(List<String> agentIds) {
    ConfigSnapshot current = setup();
    Instant now = clock.instant();
    return current.tools().list().stream()
        .map(tool -> ToolAccess.of(tool, current.policy(), agentIds, now))
        .toList();
  }

  /**
   * Judges every later call by {@code next}. It applies even if the ledger is failing: an edit that
   * takes a right away must not wait, and each call's entry names its policy anyway.
   */
  public void apply(ConfigSnapshot next) {
    live.apply(next);
  }

  /** Tells the doors if a grant has come or gone. Calls see that by themselves. */
  public void announceGrants() {
    live.announceGrants();
  }

  /** Does the ledger's upkeep if it is due. Calls do so too, so this is for idle times. */
  public void tidy() {
    pipeline.tidy();
  }

  /** Takes no more calls, and tells those that only wait for a person that they are pending. */
  public void stopTakingCalls() {
    inFlight.close();
    pipeline.endWaitsForApproval();
  }

  /** Waits until no call is in flight, and says whether that came about in time. */
  public boolean awaitIdle(Duration patience) {
    return inFlight.awaitNone(patience);
  }

  /** Tells the doors that their callers' lists may have changed. */
  public void toolsChanged() {
    live.announce();
  }
}
