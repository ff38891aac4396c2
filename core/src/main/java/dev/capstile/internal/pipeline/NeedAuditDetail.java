package dev.capstile.internal.pipeline;

import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.NeedDecision;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.text.Clip;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call's needs, and the rule that decided each, as the audit keeps them. A note holds enough to
 * decide the need again, but says nothing that is as usual.
 */
final class NeedAuditDetail {
  /**
   * Moving a large folder has a need for each file; an entry keeps this many, the gravest first.
   */
  private static final int MAX_NEEDS = 100;

  /** Of the other needs it keeps only the resources, until their names add up to this length. */
  private static final int MAX_NAMES_LENGTH = 64 << 10;

  /** Longer than any path that a file system accepts. */
  private static final int MAX_NEED_LENGTH = 4200;

  private NeedAuditDetail() {}

  /**
   * Sets {@code needs} to what the agent used, and {@code moreNeeds} to whatever else was decided.
   */
  static void addTo(Map<String, Object> detail, List<NeedDecision> rulings) {
    List<NeedDecision> ranked = rulings;
    if (rulings.size() > MAX_NEEDS) {
      ranked =
          rulings.stream()
              .sorted(
                  Comparator.comparing(NeedDecision::verdict)
                      .thenComparing(NeedAuditDetail::isUsed)
                      .reversed())
              .toList();
    }
    int kept = Math.min(MAX_NEEDS, ranked.size());
    List<Map<String, Object>> needs = new ArrayList<>(kept);
    List<Map<String, Object>> more = new ArrayList<>();
    for (NeedDecision ruling : ranked.subList(0, kept)) {
      (isUsed(ruling) ? needs : more).add(note(ruling, ruling.need().resource()));
    }
    if (kept < ranked.size()) {
      List<Map<String, Object>> rest = summarized(ranked.subList(kept, ranked.size()));
      rest.stream().limit(MAX_NEEDS).forEach(more::add);
      if (rest.size() > MAX_NEEDS) {
        detail.put("needsLost", true);
      }
    }
    detail.put("needs", needs);
    if (!more.isEmpty()) {
      detail.put("moreNeeds", more);
    }
  }

  /** False for a need that only asked whether a deny is in the way, and found none. */
  static boolean isUsed(NeedDecision ruling) {
    return ruling.need().kind() != Need.Kind.UNLESS_DENIED || ruling.verdict() != Verdict.ALLOW;
  }

  /**
   * For needs that were decided alike: the place that they share, how many lie under it, and their
   * names if there is room for all of them.
   */
  private static List<Map<String, Object>> summarized(List<NeedDecision> rulings) {
    Map<Map<String, Object>, List<NeedDecision>> alike = new LinkedHashMap<>();
    for (NeedDecision ruling : rulings) {
      Resource resource = ruling.need().resource();
      Resource top =
          resource == null
              ? null
              : start(resource, resource.type().equals(Resource.URL) ? Resource.URL_ORIGIN : 0);
      alike.computeIfAbsent(note(ruling, top), key -> new ArrayList<>()).add(ruling);
    }
    List<Map<String, Object>> notes = new ArrayList<>();
    long room = MAX_NAMES_LENGTH;
    for (List<NeedDecision> group : alike.values()) {
      List<Resource> resources =
          group.stream()
              .flatMap(each -> Stream.ofNullable(each.need().resource()))
              .map(Resource::abridged)
              .toList();
      Resource shared = resources.stream().reduce(NeedAuditDetail::shared).orElse(null);
      List<String> under =
          resources.stream().filter(each -> !each.equals(shared)).map(Resource::toString).toList();
      if (under.size() < group.size()) {
        notes.add(note(group.getFirst(), shared));
      }
      if (!under.isEmpty()) {
        notes.add(note(group.getFirst(), shared));
        notes.getLast().put("under", (long) under.size());
        long length = under.stream().mapToLong(String::length).sum();
        if (isUsed(group.getFirst()) && length <= room) {
          notes.getLast().put("resources", under);
          room -= length;
        }
      }
    }
    return notes;
  }

  private static Resource shared(Resource a, Resource b) {
    int differs = Arrays.mismatch(a.segments().toArray(), b.segments().toArray());
    return differs < 0 ? a : start(a, differs);
  }

  private static Resource start(Resource resource, int segments) {
    return new Resource(
        resource.type(), resource.segments().subList(0, segments), resource.caseless());
  }

  private static Map<String, Object> note(NeedDecision ruling, @Nullable Resource resource) {
    Need need = ruling.need();
    String cap = Need.of(need.name(), resource).toString();
    Map<String, Object> note = new LinkedHashMap<>();
    note.put("cap", Clip.to(MAX_NEED_LENGTH, cap));
    note.put("verdict", ruling.verdict().code());
    if (ruling.reason() != null) {
      note.put("reason", ruling.reason().code());
    }
    if (ruling.observed() != null) {
      note.put(AuditedCall.OBSERVED, ruling.observed().code());
    }
    RuleSpec rule = ruling.rule();
    if (rule != null) {
      note.put("rule", rule.text());
      note.put("origin", rule.origin().withoutFolder().toString());
      List<String> terms = rule.terms();
      if (!terms.isEmpty()) {
        note.put("terms", terms);
      }
    }
    if (need.kind() != Need.Kind.ORDINARY) {
      note.put("kind", need.kind().name().toLowerCase(Locale.ROOT));
    }
    if (need.guard() != null) {
      note.put("guard", need.guard());
    }
    if (resource != null && resource.caseless() != 0) {
      note.put("caseless", Long.toHexString(resource.caseless()));
    }
    if (resource != null
        && cap.length() <= MAX_NEED_LENGTH
        && !splitsAtSlashes(resource.abridged())) {
      note.put("segments", resource.abridged().segments());
    }
    return note;
  }

  private static boolean splitsAtSlashes(Resource resource) {
    for (String segment : resource.segments()) {
      if (segment.isEmpty() || segment.indexOf('/') >= 0) {
        return false;
      }
    }
    return true;
  }
}
