package dev.capstile.internal.rules;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.capstile.internal.source.Origin;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rule as it was declared, before its text is parsed.
 *
 * @param cap {@code NAME} or {@code NAME on SCOPE}
 * @param except scopes that the rule leaves out
 * @param environments where the rule holds; empty means everywhere
 * @param when a CEL condition over {@code args} and {@code call}
 * @param limits charged for each call that the rule matches
 * @param approvers the groups whose operators may answer an ask; empty means any approver
 * @param exempt whether what it allows stays allowed in an untrusted session
 */
public record RuleSpec(
    Verdict verdict,
    String cap,
    List<String> except,
    @Nullable Instant expiresAt,
    List<String> environments,
    @Nullable String when,
    List<Limit> limits,
    // A run's rules are stored as JSON and have neither of these, so they are left out of it.
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        List<String> approvers,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) @JsonSetter(nulls = Nulls.AS_EMPTY)
        boolean exempt,
    Origin origin) {

  /** How the name of a shipped role starts. */
  public static final String BUILTIN = "builtin:";

  public RuleSpec {
    except = List.copyOf(except);
    environments = RuleEnvironments.listed(environments, origin);
    limits = List.copyOf(limits);
    if (verdict == Verdict.DENY && !limits.isEmpty()) {
      throw origin.error("a deny lets no call through, so it cannot have a limit");
    }
    approvers = approvers.stream().distinct().sorted().toList();
    if (verdict != Verdict.ASK && !approvers.isEmpty()) {
      throw origin.error("only a rule under 'ask' can have 'approvers'");
    }
    if (exempt && verdict != Verdict.ALLOW) {
      throw origin.error("only an allow can have 'after_untrusted: allow'");
    }
  }

  /** A rule that names no approvers and is not exempt. */
  public RuleSpec(
      Verdict verdict,
      String cap,
      List<String> except,
      @Nullable Instant expiresAt,
      List<String> environments,
      @Nullable String when,
      List<Limit> limits,
      Origin origin) {
    this(verdict, cap, except, expiresAt, environments, when, limits, List.of(), false, origin);
  }

  /** A rule in its short form. */
  public static RuleSpec of(Verdict verdict, String cap, Origin origin) {
    return new RuleSpec(verdict, cap, List.of(), null, List.of(), null, List.of(), origin);
  }

  /** Whether the rule is part of a shipped role, which no user can edit. */
  public boolean fromBuiltinRole() {
    return origin.file().startsWith(BUILTIN);
  }

  /**
   * What the rule says beside its cap, each part led by its key, such as {@code when args.n > 1}.
   */
  public List<String> terms() {
    List<String> terms = new ArrayList<>();
    if (when != null) {
      terms.add("when " + when);
    }
    except.forEach(scope -> terms.add("except " + scope));
    if (!environments.isEmpty()) {
      terms.add("only in " + String.join(", ", environments));
    }
    if (expiresAt != null) {
      terms.add("until " + expiresAt);
    }
    limits.forEach(limit -> terms.add("limit " + limit));
    if (!approvers.isEmpty()) {
      terms.add("approvers " + String.join(" or ", approvers));
    }
    return terms;
  }

  /** How the audit cites the rule, such as {@code allow fs.read on file:./**}. */
  public String text() {
    return verdict.code() + " " + cap;
  }
}
