package dev.capstile.internal.store;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.capstile.call.Reason;
import dev.capstile.internal.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One need of a recorded call, and what the policy said about it.
 *
 * @param cap {@code NAME on RESOURCE}, where the resource is {@code *} if it could be anything
 * @param rule what the deciding or nearest rule says, as {@code VERDICT CAP}. Unlike its line, this
 *     stays the same when an edit moves the rule.
 * @param terms what else that rule says; null if nothing, and in the entries of 0.1.0
 */
public record AuditedNeed(
    String cap,
    String verdict,
    @Nullable String reason,
    @Nullable String rule,
    @Nullable List<String> terms) {
  private static final String ON = " on ";

  public AuditedNeed {
    requireNonNull(cap);
    requireNonNull(verdict);
  }

  /** Reads one member of an entry's {@code needs}. */
  public static AuditedNeed read(Map<?, ?> note) {
    return new AuditedNeed(
        String.valueOf(note.get("cap")),
        String.valueOf(note.get("verdict")),
        (String) note.get("reason"),
        (String) note.get("rule"),
        note.get("terms") instanceof List<?> terms
            ? terms.stream().map(String::valueOf).toList()
            : null);
  }

  /**
   * What a call used or was refused, from its entry's {@code needs} or {@code moreNeeds}. A note
   * that lists {@code resources} becomes one note for each of them.
   */
  public static Stream<Map<String, @Nullable Object>> usedNotes(@Nullable Object notes) {
    return (notes instanceof List<?> list ? list : List.of())
        .stream()
            .map(Json::asObject)
            // Such a need only asked whether a deny is in the way, and found none.
            .filter(
                note ->
                    !("unless_denied".equals(note.get("kind"))
                        && "allow".equals(note.get("verdict"))))
            .flatMap(
                note ->
                    note.get("resources") instanceof List<?> resources
                        ? resources.stream().map(resource -> noteOn(resource, note))
                        : Stream.of(note));
  }

  private static Map<String, @Nullable Object> noteOn(Object resource, Map<String, ?> shared) {
    Map<String, @Nullable Object> note = new HashMap<>(shared);
    List.of("under", "resources", "segments").forEach(note::remove);
    note.put("cap", read(shared).name() + ON + resource);
    return note;
  }

  /** The rule that decided or came nearest; null if there is none. */
  public @Nullable CitedRule cited() {
    return rule == null ? null : new CitedRule(rule, requireNonNullElse(terms, List.of()));
  }

  /**
   * The rules that a call with these needs counts for, each once: a deny that stopped it, an ask
   * that put it to a person, and an allow only if the call then went ahead.
   */
  public static List<CitedRule> rulesUsed(
      List<AuditedNeed> needs, String outcome, @Nullable String callReason) {
    boolean blocked = outcome.equals("blocked");
    List<CitedRule> rules = new ArrayList<>();
    for (AuditedNeed need : needs) {
      boolean used =
          switch (need.verdict) {
            case "allow" -> !blocked && !outcome.equals("pending");
            case "ask" -> !blocked || Reason.APPROVAL_REJECTED.code().equals(callReason);
            default -> Reason.DENIED_BY_RULE.code().equals(need.reason);
          };
      CitedRule cited = need.cited();
      if (used && cited != null && !rules.contains(cited)) {
        rules.add(cited);
      }
    }
    return rules;
  }

  /** The capability's name. */
  public String name() {
    int on = cap.indexOf(ON);
    return on < 0 ? cap : cap.substring(0, on);
  }

  /** The resource, as a user would write it. */
  public String resource() {
    int on = cap.indexOf(ON);
    return on < 0 ? "*" : cap.substring(on + ON.length());
  }
}
