package dev.capstile.internal.rules;

import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** An allow rule from outside the configuration. It is compiled once, and fits any policy. */
public final class GrantedRule {
  private final String agentId;
  private final List<CompiledRule> rules;

  /**
   * Compiles the rule, which resolves the links in a {@code file:} scope.
   *
   * @param base the folder at which a relative {@code file:} scope starts
   * @throws InvalidConfiguration if {@code cap} is malformed
   */
  public GrantedRule(String agentId, String cap, Path base, Instant expiresAt, Origin origin) {
    var spec =
        new RuleSpec(Verdict.ALLOW, cap, List.of(), expiresAt, List.of(), null, List.of(), origin);
    var compiler = new RuleCompiler(new PolicySpec(null, base, List.of(), Map.of(), List.of()));
    this.agentId = agentId;
    this.rules = compiler.compile(List.of(spec)).rules();
  }

  String agentId() {
    return agentId;
  }

  List<CompiledRule> rules() {
    return rules;
  }
}
