package dev.capstile.insight.replay;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.grants.LiveGrants;
import dev.capstile.internal.rules.GrantedRule;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.Grant;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the grants that held when a call was made. Calls come in order, so one period is kept. */
final class PolicyPeriods {
  private final Policy today;
  private final Policy candidate;
  private final Map<Grant, GrantedRule> grants = new LinkedHashMap<>();
  private final NavigableSet<Instant> changes = new TreeSet<>(List.of(Instant.MIN));
  private @Nullable Instant start;
  private PolicyPeriod current;

  PolicyPeriods(Policy today, Policy candidate, List<Grant> all) {
    this.today = today;
    this.candidate = candidate;
    this.current = new PolicyPeriod(today, candidate);
    for (Grant grant : all) {
      LiveGrants.tryToCompile(grant).ifPresent(rule -> grants.put(grant, rule));
      changes.add(grant.created().at());
      changes.add(end(grant));
    }
  }

  PolicyPeriod at(Instant time) {
    Instant since = requireNonNull(changes.floor(time));
    if (!since.equals(start)) {
      start = since;
      List<GrantedRule> live =
          grants.entrySet().stream()
              .filter(
                  grant ->
                      !time.isBefore(grant.getKey().created().at())
                          && time.isBefore(end(grant.getKey())))
              .map(Map.Entry::getValue)
              .toList();
      current = new PolicyPeriod(today.with(live), candidate.with(live));
    }
    return current;
  }

  private static Instant end(Grant grant) {
    return grant.revoked() == null
        ? grant.expiresAt()
        : Collections.min(List.of(grant.revoked().at(), grant.expiresAt()));
  }
}
