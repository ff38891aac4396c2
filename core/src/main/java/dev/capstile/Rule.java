package dev.capstile;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.rules.Limit;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.GroupNames;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A capability with the terms on which it is allowed, asked for or denied. Immutable. */
public final class Rule {
  private final Capability capability;
  private List<String> except = List.of();
  private List<String> environments = List.of();
  private List<Limit> limits = List.of();
  private List<String> approvers = List.of();
  private @Nullable Instant expiresAt;
  private @Nullable String when;
  private boolean exempt;

  private Rule(Capability capability) {
    this.capability = capability;
  }

  /** A rule for a capability, written {@code NAME on SCOPE}, with no further terms. */
  public static Rule of(String capability) {
    return new Rule(Capability.parse(capability));
  }

  /** This rule, leaving out these scopes too. */
  public Rule except(String... scopes) {
    return with(rule -> rule.except = Lists.concat(except, List.of(scopes)));
  }

  /** This rule, holding only before {@code instant}. */
  public Rule expiresAt(Instant instant) {
    return with(rule -> rule.expiresAt = requireNonNull(instant, "instant"));
  }

  /**
   * This ask rule, which only an operator in one of these groups may answer, and never the call's
   * own actor.
   */
  public Rule approvers(String group, String... more) {
    List<String> groups = GroupNames.check(Lists.concat(List.of(group), List.of(more)));
    return with(rule -> rule.approvers = groups);
  }

  /** This rule, holding only in these environments. */
  public Rule inEnvironments(String first, String... more) {
    return with(rule -> rule.environments = Lists.concat(List.of(first), List.of(more)));
  }

  /**
   * This rule, holding only where a CEL expression over {@code args} and {@code call} is true, as
   * well as any given before. One that cannot be evaluated never lets a call in.
   */
  public Rule when(String condition) {
    requireNonNull(condition, "condition");
    return with(
        rule -> rule.when = when == null ? condition : "(" + when + ") && (" + condition + ")");
  }

  /**
   * This rule with one more limit, such as {@code 20 per day}, {@code 3 per run} or {@code 500 of
   * amount per day for each actor}. Counts are kept in the ledger, so they hold across threads,
   * processes and restarts. A deny cannot have a limit.
   *
   * @throws IllegalArgumentException if the text is not a limit
   */
  public Rule limit(String limit) {
    Limit parsed = Limit.parse(limit, Origin.CODE);
    return with(rule -> rule.limits = Lists.concat(limits, List.of(parsed)));
  }

  /** This allow rule, holding also in a session that has read untrusted text. */
  public Rule evenAfterUntrusted() {
    return with(rule -> rule.exempt = true);
  }

  RuleSpec spec(Verdict verdict) {
    return new RuleSpec(
        verdict,
        capability.toString(),
        except,
        expiresAt,
        environments,
        when,
        limits,
        approvers,
        exempt,
        Origin.CODE);
  }

  private Rule with(Consumer<Rule> change) {
    var copy = new Rule(capability);
    copy.except = except;
    copy.environments = environments;
    copy.approvers = approvers;
    copy.expiresAt = expiresAt;
    copy.when = when;
    copy.limits = limits;
    copy.exempt = exempt;
    change.accept(copy);
    return copy;
  }
}
