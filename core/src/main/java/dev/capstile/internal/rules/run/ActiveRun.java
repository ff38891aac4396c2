package dev.capstile.internal.rules.run;

import dev.capstile.internal.rules.BoundFields;
import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.CallerRule;
import dev.capstile.internal.rules.Decision;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.RunCapabilities;
import dev.capstile.internal.rules.condition.TypedArgument;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run, with its ancestors. Safe for concurrent use. It compiles its caps on first use, so keep
 * it for as long as its caller lasts. Runs with one id are equal.
 */
public final class ActiveRun {
  private final String id;
  private final RunSpec terms;
  private final Instant expiresAt;
  private final @Nullable ActiveRun parent;
  private volatile @Nullable RunCapabilities caps;

  public ActiveRun(String id, RunSpec terms, Instant expiresAt, @Nullable ActiveRun parent) {
    this.id = id;
    this.terms = terms;
    this.expiresAt =
        parent == null ? expiresAt : Collections.min(List.of(expiresAt, parent.expiresAt));
    this.parent = parent;
  }

  public String id() {
    return id;
  }

  public RunSpec terms() {
    return terms;
  }

  /** The task of this run, or else of the nearest run above that has one. */
  public @Nullable String nearestTask() {
    return terms.task() != null || parent == null ? terms.task() : parent.nearestTask();
  }

  /** Never later than the parent's. */
  public Instant expiresAt() {
    return expiresAt;
  }

  public @Nullable ActiveRun parent() {
    return parent;
  }

  public boolean expiredAt(Instant now) {
    return !now.isBefore(expiresAt);
  }

  /** From the root down to this run. */
  public List<ActiveRun> chain() {
    List<ActiveRun> chain = parent == null ? new ArrayList<>() : parent.chain();
    chain.add(this);
    return chain;
  }

  /** The chain as the audit shows it. */
  public List<Map<String, Object>> chainJson() {
    return chain().stream().map(ActiveRun::link).toList();
  }

  /** The agent's decision, less all that an ancestor or this run leaves out. */
  public Decision narrow(Policy policy, Decision agents, CallFacts facts) {
    Decision inherited = parent == null ? agents : parent.narrow(policy, agents, facts);
    return caps(policy).narrow(id, inherited, facts);
  }

  /** As {@link Policy#couldUse}, for the whole chain. */
  public boolean couldUse(Policy policy, NeedShape need, Instant now) {
    return !expiredAt(now)
        && caps(policy).couldUse(need.name(), need.scoped(), now)
        && (parent == null || parent.couldUse(policy, need, now));
  }

  /** As {@link Policy#argumentTypes}, for the whole chain. */
  public Stream<TypedArgument> argumentTypes(Policy policy, String name, Instant now) {
    return chain().stream().flatMap(run -> run.caps(policy).argumentTypes(name, now));
  }

  /** The live caps of this run alone, with a caller's fields filled in. */
  public List<CallerRule> capsFor(Policy policy, BoundFields bound, Instant now) {
    return caps(policy).rulesFor(bound, now);
  }

  RunCapabilities caps(Policy policy) {
    RunCapabilities compiled = caps;
    if (compiled == null || !compiled.suit(policy.spec())) {
      compiled = terms.compile(policy);
      caps = compiled;
    }
    return compiled;
  }

  private Map<String, Object> link() {
    Map<String, Object> link = new LinkedHashMap<>(Map.of("runId", id));
    if (terms.task() != null) {
      link.put("task", terms.task());
    }
    return link;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ActiveRun run && id.equals(run.id);
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }
}
