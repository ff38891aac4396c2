package dev.capstile.insight.console;

import static j2html.TagCreator.each;

import dev.capstile.internal.store.AuditedCall;
import dev.capstile.internal.store.AuditedNeed;
import j2html.tags.DomContent;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One need of a call, as its audit entry has it.
 *
 * @param under how many resources the entry counts under this one without naming them; else 0
 */
record RecordedNeed(AuditedNeed need, Map<String, @Nullable Object> note, long under) {
  /** What the call used or was refused: the refused first, and then those that ask a person. */
  static List<RecordedNeed> of(AuditedCall call) {
    return Stream.of("needs", "moreNeeds")
        .flatMap(name -> AuditedNeed.usedNotes(call.call().detail().get(name)))
        .map(
            note ->
                new RecordedNeed(
                    AuditedNeed.read(note),
                    note,
                    note.get("under") instanceof Number under ? under.longValue() : 0))
        .sorted(
            Comparator.comparingInt(
                one -> List.of("deny", "ask", "allow").indexOf(one.need.verdict())))
        .toList();
  }

  /** How many needs there were, named or not. */
  static long count(List<RecordedNeed> needs) {
    return needs.stream().mapToLong(one -> Math.max(1, one.under)).sum();
  }

  boolean isAllowed() {
    return need.verdict().equals("allow");
  }

  DomContent html() {
    return each(Html.exact(need.cap()), under == 0 ? each() : Html.quiet(" (" + unnamed() + ")"));
  }

  String unnamed() {
    return Html.number(under) + " more under it, which the audit does not name";
  }
}
