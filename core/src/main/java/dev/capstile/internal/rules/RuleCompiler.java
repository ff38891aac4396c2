package dev.capstile.internal.rules;

import dev.capstile.internal.json.CanonicalJson;
import dev.capstile.internal.rules.condition.Condition;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.source.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles the rules of one policy. */
final class RuleCompiler {
  /** A list, a pattern or a quotation where one name belongs. */
  private static final Pattern PUNCTUATED = Pattern.compile("[,;|()\\[\\]?!^$\"'`\\\\]");

  private final @Nullable String environment;
  private final ScopeParser scopes;
  private final Map<String, Condition> conditions = new HashMap<>();

  RuleCompiler(PolicySpec policy) {
    this(policy, TaskParameters.NONE);
  }

  RuleCompiler(PolicySpec policy, TaskParameters parameters) {
    this(policy, parameters, new ResolvedPrefixes(policy.base()));
  }

  RuleCompiler(PolicySpec policy, TaskParameters parameters, ResolvedPrefixes prefixes) {
    this.environment = policy.environment();
    this.scopes = new ScopeParser(prefixes, parameters);
  }

  RuleSet compile(List<RuleSpec> rules) {
    return new RuleSet(rules.stream().flatMap(this::compile).toList());
  }

  /**
   * One compiled rule for each reading of the scope. They share their spec, and so their limits.
   */
  private Stream<CompiledRule> compile(RuleSpec rule) {
    Origin origin = rule.origin();
    CapabilityText cap = CapabilityText.parse(rule.cap(), origin);
    boolean restricts = rule.verdict() != Verdict.ALLOW;
    if (restricts && PUNCTUATED.matcher(cap.name()).find()) {
      CapabilityText.refuseForeign(rule.cap(), origin);
      throw origin.error(
          "'"
              + cap.name()
              + "' is not a capability's name; give each rule one, like fs.read or fs.*");
    }
    List<ScopeTemplate> readings = scopes.parse(cap.scope(), restricts, origin);
    List<ScopeTemplate> except =
        rule.except().stream()
            .flatMap(text -> scopes.parse(text, !restricts, origin).stream())
            .map(each -> restricts && isOfOneDepth(cap.scope()) ? each.withAllBelow() : each)
            .toList();
    String cel = rule.when();
    Condition when =
        cel == null ? null : conditions.computeIfAbsent(cel, key -> Condition.parse(key, origin));
    boolean here = RuleEnvironments.hold(rule, environment);
    String spelling = spelling(rule, cap);
    return readings.stream()
        .map(
            scope ->
                new CompiledRule(
                    rule.verdict(),
                    cap.name(),
                    scope.widest(),
                    scope.isFixed() ? null : scope,
                    except,
                    rule.expiresAt(),
                    here,
                    when,
                    !rule.limits().isEmpty(),
                    spelling,
                    rule));
  }

  /** A deny of {@code a/*} covers what lies under each, so its exception {@code a/b} does too. */
  private static boolean isOfOneDepth(String scope) {
    return !scope.equals("*") && !scope.contains("**") && !scope.startsWith(Resource.COMMAND + ":");
  }

  static String spelling(RuleSpec rule, CapabilityText cap) {
    return CanonicalJson.of(
        List.of(
            rule.verdict().code() + (rule.exempt() ? " after untrusted" : ""),
            cap + (rule.approvers().isEmpty() ? "" : " by " + CanonicalJson.of(rule.approvers())),
            rule.except().stream().sorted().distinct().toList(),
            Objects.toString(rule.expiresAt(), ""),
            rule.environments().stream().sorted().distinct().toList(),
            Objects.toString(rule.when(), ""),
            rule.limits().stream().map(Limit::toString).sorted().distinct().toList()));
  }
}
