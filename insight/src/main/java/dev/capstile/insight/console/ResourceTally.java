package dev.capstile.insight.console;

import dev.capstile.internal.scope.CaseFold;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.CallQuery;
import dev.capstile.internal.store.Facet;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The resources of some calls, by name. */
final class ResourceTally {
  /**
   * One capability on one resource. {@code note} is empty unless the resource stands for others.
   */
  record Touched(String resource, String capability, String note) {}

  /** How many calls went ahead with it, and how many were blocked, waited or were dry runs. */
  record Tally(long ran, long stopped) {
    private Tally plus(Tally other) {
      return new Tally(ran + other.ran, stopped + other.stopped);
    }
  }

  private static final Set<String> NOT_RUN = Set.of("blocked", "pending", "dry_run", "replayed");

  private final String part;
  private final Map<Touched, Tally> tallies =
      new TreeMap<>(
          Comparator.comparing(Touched::resource)
              .thenComparing(Touched::capability)
              .thenComparing(Touched::note));

  /** If the query names a part of a resource, only resources with that part count. */
  ResourceTally(CallQuery query) {
    this.part = CaseFold.of(query.values().getOrDefault(Facet.RESOURCE, ""));
  }

  void add(AuditedCall call) {
    boolean ran = !NOT_RUN.contains(call.outcome()) && call.firstCallId().equals(call.callId());
    RecordedNeed.of(call).stream()
        .map(
            one ->
                new Touched(
                    one.need().resource(),
                    one.need().name(),
                    one.under() == 0 ? "" : one.unnamed()))
        .filter(touched -> CaseFold.of(touched.resource()).contains(part))
        .distinct()
        .forEach(
            touched ->
                tallies.merge(touched, ran ? new Tally(1, 0) : new Tally(0, 1), Tally::plus));
  }

  Map<Touched, Tally> all() {
    return tallies;
  }
}
