package dev.capstile.insight.suggest;

import dev.capstile.internal.config.BuiltinRoles;
import dev.capstile.internal.config.YamlScalars;
import dev.capstile.internal.rules.HeldRule;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The files that usually hold secrets. {@code init} denies them, and {@code suggest} writes no rule
 * that opens one.
 */
public final class SecretFiles {
  private static final List<RuleSpec> DENIES = BuiltinRoles.rules("builtin:no-secrets");

  private final List<HeldRule> denies;

  SecretFiles(PolicySpec policy) {
    this.denies = DENIES.stream().map(deny -> HeldRule.of(policy, deny)).toList();
  }

  /** A deny for each kind of file, as an item of a YAML list. */
  public static List<String> denies() {
    return DENIES.stream().map(deny -> written(deny, deny.except())).toList();
  }

  /** Whether the resource is such a file, or a command that has one among its arguments. */
  boolean includes(Resource resource) {
    if (resource.type().equals(Resource.COMMAND)) {
      return resource.segments().stream()
          .skip(1)
          .anyMatch(word -> includes(new Resource(Resource.FILE, List.of(word.split("[/=]")))));
    }
    return denies.stream().anyMatch(deny -> matches(deny, resource));
  }

  /**
   * The denies that an agent's rules lack, as items of a YAML list.
   *
   * @param inUse files that a rule gives the agent and that it has used, which stay open
   */
  List<String> missingFrom(
      List<HeldRule> rules, List<SuggestedScope> inUse, ScopeCandidates candidates) {
    List<String> missing = new ArrayList<>();
    for (HeldRule deny : denies) {
      if (rules.stream().noneMatch(rule -> standsInFor(rule, deny))) {
        List<String> except = new ArrayList<>(deny.spec().except());
        inUse.stream()
            .filter(file -> deny.scope().covers(file.scope()))
            .forEach(file -> candidates.spell(file).ifPresent(except::add));
        missing.add(written(deny.spec(), except));
      }
    }
    return missing;
  }

  /** Its exceptions do not count against it, since whoever wrote them meant those files. */
  private static boolean standsInFor(HeldRule rule, HeldRule deny) {
    return rule.spec().verdict() == Verdict.DENY
        && rule.covers("fs.read")
        && !ScopeBounds.isConditional(rule)
        && rule.scope().covers(deny.scope());
  }

  private static boolean matches(HeldRule deny, Resource file) {
    return deny.scope().matches(file)
        && deny.except().stream().noneMatch(scope -> scope.matches(file));
  }

  private static String written(RuleSpec deny, List<String> except) {
    return except.isEmpty()
        ? deny.cap()
        : except.stream()
            .map(YamlScalars::quoted)
            .collect(
                Collectors.joining(
                    ", ", "{cap: " + YamlScalars.quoted(deny.cap()) + ", except: [", "]}"));
  }
}
