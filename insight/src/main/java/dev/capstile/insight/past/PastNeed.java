package dev.capstile.insight.past;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedNeed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One need of a recorded call, as read from the audit.
 *
 * @param cap as the audit spells it
 * @param need if the extent is not exact, its resource is the part that is known
 * @param rule the text of the deciding or nearest rule
 */
public record PastNeed(
    String cap,
    Need need,
    Extent extent,
    Verdict verdict,
    @Nullable String reason,
    @Nullable String rule,
    boolean observed) {

  /** How the need's resource relates to what the call touched. */
  public enum Extent {
    EXACT,
    /** One resource under it, whose end was not kept, as of a command. */
    ABRIDGED,
    /** More resources under it than an entry keeps. */
    MANY
  }

  private static final String GAP = "…";

  /** The audit never shortens a capability below this length. */
  private static final int CUT_LENGTH = 4200;

  /** Reads one member of an entry's {@code needs}. */
  public static PastNeed read(Map<?, ?> stored) {
    var audited = AuditedNeed.read(stored);
    Resource resource = ScopeSegments.resource(audited.resource()).orElse(null);
    Extent extent = stored.containsKey("under") ? Extent.MANY : Extent.EXACT;
    if (resource != null) {
      List<String> segments =
          stored.get("segments") instanceof List<?> given
              ? given.stream().map(String.class::cast).toList()
              : resource.segments();
      boolean command = resource.type().equals(Resource.COMMAND);
      if (audited.cap().endsWith(GAP) && (command || audited.cap().length() >= CUT_LENGTH)) {
        segments = segments.subList(0, segments.size() - 1);
        extent = Extent.ABRIDGED;
      }
      long caseless =
          stored.get("caseless") instanceof String bits ? Long.parseUnsignedLong(bits, 16) : 0;
      resource = new Resource(resource.type(), segments, caseless);
    }
    Need.Kind kind =
        stored.get("kind") instanceof String code
            ? Need.Kind.valueOf(code.toUpperCase(Locale.ROOT))
            : Need.Kind.ORDINARY;
    return new PastNeed(
        audited.cap(),
        new Need(audited.name(), resource, kind, (String) stored.get("guard")),
        extent,
        Verdict.valueOf(audited.verdict().toUpperCase(Locale.ROOT)),
        audited.reason(),
        audited.rule(),
        stored.containsKey(AuditedCall.OBSERVED));
  }

  /** Whether the scope may hold what the call touched. */
  public boolean mayLieIn(Scope scope) {
    Resource resource = need.resource();
    if (resource == null) {
      return scope.type() == null;
    }
    return extent == Extent.EXACT ? scope.matches(resource) : scope.reachesUnder(resource);
  }

  /** Whether the scope surely holds all that the call touched. */
  public boolean liesIn(Scope scope) {
    return extent == Extent.EXACT
        ? mayLieIn(scope)
        : scope.holdsAllUnder(requireNonNull(need.resource()));
  }

  /** A need that this could have been, with this many segments in place of the unknown ones. */
  public Need example(int unknownSegments) {
    if (extent == Extent.EXACT) {
      return need;
    }
    Resource known = requireNonNull(need.resource());
    List<String> segments = new ArrayList<>(known.segments());
    segments.addAll(Collections.nCopies(unknownSegments, GAP));
    return new Need(
        need.name(),
        new Resource(known.type(), segments, known.caseless()),
        need.kind(),
        need.guard());
  }
}
