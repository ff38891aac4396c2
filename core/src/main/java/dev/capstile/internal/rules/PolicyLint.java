package dev.capstile.internal.rules;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.source.Origin;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds rules that load but cannot do what their author meant. */
public final class PolicyLint {
  /** One such rule, and what to do about it. */
  public record Warning(Origin origin, String message) {
    @Override
    public String toString() {
      return origin + ": " + message;
    }
  }

  private PolicyLint() {}

  /** The warnings in the order of their origins, given every need that some tool can have. */
  public static List<Warning> warnings(
      Policy policy, Collection<NeedShape> toolNeeds, Instant now) {
    List<Warning> warnings = new ArrayList<>();
    policy
        .rulesBySet()
        .forEach(
            (set, held) -> {
              set.bySpec()
                  .forEach(
                      (spec, readings) ->
                          Stream.of(
                                  ofAll(readings, rule -> expired(rule, now)),
                                  ofAll(readings, rule -> unmatched(rule, toolNeeds)),
                                  ofAll(readings, rule -> hidden(rule, held, now)),
                                  ofAll(readings, PolicyLint::anyCommand),
                                  plainText(spec))
                              .flatMap(Optional::stream)
                              .forEach(fault -> warnings.add(warning(spec, fault))));
            });
    return warnings.stream()
        .filter(warning -> !warning.origin().file().startsWith(RuleSpec.BUILTIN))
        .distinct()
        .sorted(
            Comparator.comparing((Warning warning) -> warning.origin().file())
                .thenComparingInt(warning -> warning.origin().line()))
        .toList();
  }

  /** What will keep a grant from doing all that it says. */
  public static List<String> warnings(
      Policy policy, GrantedRule grant, Collection<NeedShape> toolNeeds, Instant now) {
    AgentRules held = policy.rulesOf(grant.agentId());
    Stream<String> faults =
        grant.rules().stream().flatMap(rule -> faults(rule, held, toolNeeds, now));
    return Stream.concat(faults, plainText(grant.rules().getFirst().spec()).stream())
        .map(fault -> "this grant " + fault)
        .distinct()
        .toList();
  }

  private static Stream<String> faults(
      CompiledRule rule, AgentRules held, Collection<NeedShape> toolNeeds, Instant now) {
    Stream<String> denies =
        held.hiding(rule.name(), rule, now).map(deny -> "is hidden by " + cite(deny));
    Stream<String> asks =
        held.rules().stream()
            .filter(ask -> ask.verdict() == Verdict.ASK && ask.liveAt(now))
            .filter(
                ask ->
                    CapabilityNames.overlap(ask.name(), rule.name())
                        && ask.scope().overlaps(rule.scope()))
            .map(ask -> "still needs approval where " + cite(ask) + " applies");
    return Stream.concat(Stream.concat(denies, asks), unmatched(rule, toolNeeds).stream());
  }

  /** A fault that each reading of a rule has. */
  private static Optional<String> ofAll(
      List<CompiledRule> readings, Function<CompiledRule, Optional<String>> fault) {
    List<Optional<String>> faults = readings.stream().map(fault).toList();
    return faults.stream().allMatch(Optional::isPresent) ? faults.getFirst() : Optional.empty();
  }

  private static String cite(CompiledRule rule) {
    return "%s '%s' at %s"
        .formatted(rule.verdict().code(), rule.spec().cap(), rule.spec().origin());
  }

  private static Warning warning(RuleSpec rule, String fault) {
    return new Warning(rule.origin(), rule.verdict().code() + " '" + rule.cap() + "' " + fault);
  }

  private static Optional<String> expired(CompiledRule rule, Instant now) {
    return rule.expiredAt(now)
        ? Optional.of("expired at " + rule.expiresAt() + "; remove it or move its expires_at")
        : Optional.empty();
  }

  private static Optional<String> unmatched(CompiledRule rule, Collection<NeedShape> toolNeeds) {
    List<NeedShape> named =
        toolNeeds.stream()
            .filter(need -> CapabilityNames.overlap(rule.name(), need.name()))
            .toList();
    if (rule.name().matches("tool\\.(claude-code|codex|gemini)\\..+")) {
      return Optional.empty(); // A coding agent has tools of its own, which nothing here lists.
    }
    if (named.isEmpty()) {
      return Optional.of(
          "matches no tool, as none needs "
              + rule.name()
              + "; correct the name or, if it is an annotated Java tool's, run `check --classes`");
    }
    if (named.stream().anyMatch(need -> bearsOn(rule, need))) {
      return Optional.empty();
    }
    String scopes =
        named.stream()
            .map(need -> need.scoped() ? need.type() + ":" : "* without except")
            .distinct()
            .sorted()
            .collect(Collectors.joining(" or "));
    return Optional.of("matches no tool; write it on " + scopes + ", as the tools' needs are");
  }

  private static boolean bearsOn(CompiledRule rule, NeedShape need) {
    if (!need.scoped()) {
      return rule.verdict() != Verdict.ALLOW || rule.isUnlimited();
    }
    return need.fits(rule.scope());
  }

  private static Optional<String> hidden(CompiledRule rule, AgentRules held, Instant now) {
    if (rule.verdict() == Verdict.DENY || rule.expiredAt(now)) {
      return Optional.empty();
    }
    return held.hiding(rule.name(), rule, now)
        .filter(deny -> holdsWherever(deny.spec(), rule.spec()))
        .min(CompiledRule.ORDER)
        .map(deny -> "is hidden by " + cite(deny) + "; remove it, or give the deny an except");
  }

  /** An allow is never widened on a guess, so it may give less than its author thinks. */
  private static Optional<String> plainText(RuleSpec rule) {
    String scope = CapabilityText.parse(rule.cap(), rule.origin()).scope();
    return rule.verdict() == Verdict.ALLOW && !scope.equals("*")
        ? ScopeExpander.doubtAbout(scope).map(doubt -> "is read as plain text: " + doubt)
        : Optional.empty();
  }

  private static Optional<String> anyCommand(CompiledRule rule) {
    boolean anyCommand =
        rule.verdict() == Verdict.ALLOW
            && rule.isUnlimited()
            && CapabilityNames.covers(rule.name(), "shell.run");
    return anyCommand
        ? Optional.of(
            "lets an ACP agent run any command, with which it can go around the gate and write the ledger; name the commands, or ask")
        : Optional.empty();
  }

  /** A deny for a while, or for some environments, suspends a rule on purpose. */
  private static boolean holdsWherever(RuleSpec deny, RuleSpec rule) {
    Instant denyEnds = requireNonNullElse(deny.expiresAt(), Instant.MAX);
    return !denyEnds.isBefore(requireNonNullElse(rule.expiresAt(), Instant.MAX))
        && (deny.environments().isEmpty()
            || (!rule.environments().isEmpty()
                && deny.environments().containsAll(rule.environments())));
  }
}
