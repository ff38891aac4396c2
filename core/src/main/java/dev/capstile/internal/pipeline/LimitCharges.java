package dev.capstile.internal.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Field;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.limits.LimitCounter;
import dev.capstile.internal.rules.CapabilityText;
import dev.capstile.internal.rules.Limit;
import dev.capstile.internal.rules.LimitPartition;
import dev.capstile.internal.rules.LimitedRule;
import dev.capstile.internal.rules.Quantities;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.scope.Resource;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out which counters a call is charged to, and with how much. */
final class LimitCharges {

  /**
   * Whose rules these are.
   *
   * @param task null for the agent's own rules, its roles' and its grants
   * @param runId the run against which {@code per run} counts; null if none is bound
   */
  private record Holder(
      @Nullable String task, @Nullable String runId, @Nullable Instant runEndsAt) {}

  private final AuthorizedCall call;
  private final Identity identity;
  private final List<LimitCharge> all = new ArrayList<>();
  private final List<Refusal> uncountable = new ArrayList<>();

  LimitCharges(AuthorizedCall call) {
    this.call = call;
    this.identity = call.received().identity();
    ActiveRun current = identity.run();
    if (current == null) {
      add(null, new Holder(null, identity.bound().get(Field.RUN_ID), null));
      return;
    }
    List<ActiveRun> chain = current.chain();
    // Against the root, or each sub-run would bring a fresh allowance.
    ActiveRun root = chain.getFirst();
    add(null, new Holder(null, root.id(), root.expiresAt()));
    for (ActiveRun run : chain) {
      String task = requireNonNullElse(run.terms().task(), run.id());
      add(run.id(), new Holder(task, run.id(), run.expiresAt()));
    }
  }

  /** Two limits that differ only in their maximum have one counter. */
  List<LimitCharge> all() {
    return all;
  }

  /** Drops the charges that are paid already. */
  LimitCharges without(Predicate<LimitCharge> paid) {
    all.removeIf(paid);
    return this;
  }

  /** Why some limit cannot count this call; the same whatever the order of the rules. */
  Optional<Refusal> uncountable() {
    return uncountable.stream().min(Comparator.comparing(Refusal::toString));
  }

  /** Adds the limits of one run's caps, or with null those of the agent's rules. */
  private void add(@Nullable String capsOf, Holder holder) {
    Map<RuleSpec, Set<String>> resources = new HashMap<>();
    for (LimitedRule match : call.decision().limited()) {
      if (!Objects.equals(match.runId(), capsOf)) {
        continue;
      }
      Resource resource = match.need().resource();
      resources
          .computeIfAbsent(match.rule(), rule -> new TreeSet<>())
          .add(resource == null ? "*" : resource.folded().toString());
    }
    resources.forEach(
        (rule, touched) -> rule.limits().forEach(limit -> add(rule, limit, holder, touched)));
  }

  private void add(RuleSpec rule, Limit limit, Holder holder, Set<String> resources) {
    CapabilityText cap = CapabilityText.parse(rule.cap(), rule.origin());
    String inTask = holder.task() == null ? "" : " in the task " + holder.task();
    String name = "the limit of " + limit + " on " + cap.name() + inTask;
    Field field = limit.each().field();
    BigDecimal amount = limit.amountOf(call.resolved().args());
    if (field != null && !identity.bound().containsKey(field)) {
      refuse(Reason.LIMIT_REACHED, name, "no credential or flag set its " + field.jsonName());
    } else if (limit.window() == null && holder.runId() == null) {
      refuse(Reason.LIMIT_REACHED, name, "it is not part of a run that was started");
    } else if (amount == null) {
      refuse(
          Reason.INVALID_ARGUMENTS,
          name,
          "'%s' must be given, as a number with at most %d digits on either side of the point"
              .formatted(limit.sum(), Quantities.MAX_DIGITS));
    } else if (amount.signum() < 0) {
      // A tool may drop the sign, or move the money the other way.
      refuse(Reason.INVALID_ARGUMENTS, name, "'%s' must not be negative".formatted(limit.sum()));
    } else {
      boolean perRun = limit.window() == null;
      boolean eachResource = limit.each() == LimitPartition.RESOURCE;
      Set<String> members =
          eachResource
              ? resources
              : Set.of(field == null ? "" : requireNonNull(identity.bound().get(field)));
      for (String member : members) {
        all.add(
            new LimitCharge(
                rule,
                limit,
                eachResource ? name + ", for " + member : name,
                LimitCounter.id(
                    identity.agentId(),
                    holder.task(),
                    rule,
                    limit,
                    perRun ? holder.runId() : null,
                    member),
                amount,
                perRun ? holder.runEndsAt() : null));
      }
    }
  }

  private void refuse(Reason reason, String limit, String why) {
    uncountable.add(new Refusal(reason, limit + " cannot count this call: " + why));
  }
}
