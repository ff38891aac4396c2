package dev.capstile.internal.rules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Holds rules against a whole scope, where a {@link NeedEvaluator} holds them against one resource.
 */
record ScopeEvaluator(TaskRequirement wanted, Instant now) {
  /** A server's tool with no mapping, which any deny on that server's capabilities blocks. */
  private static final Pattern UNMAPPED = Pattern.compile("tool\\.(\\*|.+\\..+)");

  Coverage with(List<CompiledRule> rules) {
    List<CompiledRule> touching = rules.stream().filter(this::touches).toList();
    List<CompiledRule> live = touching.stream().filter(rule -> rule.liveAt(now)).toList();
    for (CompiledRule rule : live) {
      if (rule.verdict() == Verdict.DENY && isSure(rule)) {
        return missing(named(rule) + " covers it, so no grant can help", true);
      }
    }
    List<CompiledRule> covering = live.stream().filter(this::permitsAll).toList();
    if (covering.isEmpty()) {
      return missing(gap(touching), false);
    }
    List<CompiledRule> sure = covering.stream().filter(this::isSure).toList();
    boolean asked = sure.stream().anyMatch(rule -> rule.verdict() == Verdict.ASK);
    List<String> doubts = new ArrayList<>();
    if (sure.isEmpty()) {
      covering.forEach(rule -> doubts.add(named(rule) + " " + requireNonNull(terms(rule))));
    }
    live.forEach(rule -> restriction(rule, asked).ifPresent(doubts::add));
    unmapped(rules).ifPresent(doubts::add);
    return new Coverage(null, false, doubts, asked, until(sure.isEmpty() ? covering : sure));
  }

  private static Coverage missing(String why, boolean denied) {
    return new Coverage(why, denied, List.of(), false, Instant.MAX);
  }

  private boolean touches(CompiledRule rule) {
    return CapabilityNames.overlap(rule.name(), wanted.cap.name())
        && rule.scopeFor(wanted.bound).overlaps(wanted.scope)
        && rule.except().stream()
            .noneMatch(e -> e.isBoundBy(wanted.bound) && e.fill(wanted.bound).covers(wanted.scope));
  }

  private boolean spans(CompiledRule rule) {
    return CapabilityNames.covers(rule.name(), wanted.cap.name())
        && rule.scopeFor(wanted.bound).covers(wanted.scope);
  }

  private boolean permitsAll(CompiledRule rule) {
    return rule.verdict() != Verdict.DENY && spans(rule);
  }

  private boolean isSure(CompiledRule rule) {
    return spans(rule) && terms(rule) == null;
  }

  /** What may keep a rule from applying within its scope; null if nothing can. */
  private @Nullable String terms(CompiledRule rule) {
    if (rule.when() != null) {
      return "has a condition";
    }
    if (!rule.isBoundBy(wanted.bound)) {
      return "uses a field of the call that no credential or flag set";
    }
    return rule.except().stream().anyMatch(e -> e.fill(wanted.bound).overlaps(wanted.scope))
        ? "makes an exception"
        : null;
  }

  private Optional<String> restriction(CompiledRule rule, boolean allIsAsked) {
    if (rule.verdict() == Verdict.DENY) {
      return Optional.of(named(rule) + " may block part of it");
    }
    if (rule.verdict() == Verdict.ASK && !allIsAsked) {
      return Optional.of(named(rule) + " may send part of it to a person");
    }
    return rule.spec().limits().stream()
        .findFirst()
        .map(limit -> named(rule) + " has the limit " + limit);
  }

  private Optional<String> unmapped(List<CompiledRule> rules) {
    if (!UNMAPPED.matcher(wanted.cap.name()).matches()) {
      return Optional.empty();
    }
    return rules.stream()
        .filter(rule -> rule.verdict() == Verdict.DENY && rule.liveAt(now))
        .filter(deny -> !deny.name().startsWith("tool."))
        .findFirst()
        .map(deny -> named(deny) + " blocks an unmapped tool, if it is about the same server");
  }

  /** What the requirement itself may keep out, whoever holds it. */
  Optional<String> ownTerms() {
    CompiledRule cap = wanted.cap;
    String terms = cap.liveAt(now) ? terms(cap) : "does not hold here and now";
    return Optional.ofNullable(terms)
        .or(() -> cap.spec().limits().stream().findFirst().map(limit -> "has the limit " + limit))
        .map(what -> "the task's own cap " + what);
  }

  private String gap(List<CompiledRule> touching) {
    for (CompiledRule rule : touching) {
      if (permitsAll(rule)) {
        return named(rule)
            + (rule.expiredAt(now) ? " has expired" : " does not hold in this environment");
      }
    }
    return touching.stream()
        .filter(rule -> rule.verdict() != Verdict.DENY && rule.liveAt(now))
        .findFirst()
        .map(rule -> named(rule) + " gives only a part of it")
        .orElse("no rule gives it");
  }

  /** The last of the rules to expire decides, unless the task's own cap goes first. */
  private Instant until(List<CompiledRule> rules) {
    Instant last = Collections.max(rules.stream().map(ScopeEvaluator::end).toList());
    return Collections.min(List.of(last, end(wanted.cap)));
  }

  private static Instant end(CompiledRule rule) {
    return requireNonNullElse(rule.expiresAt(), Instant.MAX);
  }

  private static String named(CompiledRule rule) {
    return rule.verdict().code() + " '" + rule.spec().cap() + "'";
  }
}
