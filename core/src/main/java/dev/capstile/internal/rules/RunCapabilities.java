package dev.capstile.internal.rules;

import dev.capstile.internal.rules.condition.TypedArgument;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The caps of one run, compiled. They give nothing: they only take away from a decision that has
 * been made, so no chain of them can allow more than the agent holds.
 */
public final class RunCapabilities {
  /** Far more than a job names, and few enough to compare each with every rule at a run's start. */
  private static final int MAX_CAPS = 500;

  /** Twice the longest path. Comparing two scopes costs the product of their lengths. */
  private static final int MAX_CAP_LENGTH = 8192;

  private final RuleSet caps;
  private final AgentRules agentRules;
  private final TaskParameters parameters;
  private final boolean otherwiseAsk;
  private final ResolvedPrefixes prefixes;
  private final @Nullable String environment;

  /**
   * Compiles caps as the policy's own rules are.
   *
   * @param params a value for each parameter; null if the caps are no task's, and so have none
   * @param resolved what an earlier {@link #resolved} gave; the disk is asked only for the rest
   * @throws IllegalArgumentException if a cap or a value is malformed
   */
  public RunCapabilities(
      PolicySpec policy,
      List<RuleSpec> caps,
      @Nullable Map<String, String> params,
      boolean otherwiseAsk,
      Map<String, List<String>> resolved) {
    this.environment = policy.environment();
    this.prefixes = new ResolvedPrefixes(policy.base(), resolved);
    this.parameters = new TaskParameters(params);
    var compiler = new RuleCompiler(policy, parameters, prefixes);
    this.caps = compile(compiler, caps);
    this.agentRules = new AgentRules(List.of(this.caps));
    this.otherwiseAsk = otherwiseAsk;
  }

  static RuleSet compile(RuleCompiler compiler, List<RuleSpec> caps) {
    if (caps.size() > MAX_CAPS) {
      throw caps.get(MAX_CAPS).origin().error("a run has at most " + MAX_CAPS + " caps");
    }
    List<CompiledRule> compiled = new ArrayList<>();
    for (RuleSpec cap : caps) {
      if (cap.cap().length() > MAX_CAP_LENGTH) {
        throw cap.origin().error("a cap has at most " + MAX_CAP_LENGTH + " characters");
      }
      compiled.addAll(compiler.compile(List.of(cap)).rules());
      if (compiled.size() > MAX_CAPS) {
        throw cap.origin().error("a run has at most " + MAX_CAPS + " caps, alternatives included");
      }
    }
    return new RuleSet(compiled);
  }

  /** The real path, in segments, of the literal beginning of each {@code file:} scope. */
  public Map<String, List<String>> resolved() {
    return prefixes.resolved();
  }

  /** Whether these were compiled for that policy's environment. */
  public boolean suit(PolicySpec policy) {
    return Objects.equals(environment, policy.environment());
  }

  /** The decision once this run has had its say. A block stands as it is, with its own reason. */
  public Decision narrow(String runId, Decision standing, CallFacts facts) {
    if (standing.verdict() == Verdict.DENY) {
      return standing;
    }
    RuleMatch outside = otherwiseAsk ? RuleMatch.ASKED : RuleMatch.OUTSIDE_TASK;
    List<NeedDecision> rulings = new ArrayList<>();
    List<LimitedRule> limited = new ArrayList<>();
    Need first = null;
    for (NeedDecision ruling : standing.rulings()) {
      Need need = ruling.need();
      // It is enough that the agent's own rule names a private host.
      NeedEvaluator evaluator =
          agentRules.evaluate(
              need.hasPrivateHost()
                  ? new Need(need.name(), need.resource(), need.kind(), null)
                  : need,
              facts);
      limited.addAll(evaluator.limited());
      NeedDecision own = evaluator.ruling();
      if (own.verdict() == Verdict.ALLOW || ruling.verdict() == outside.verdict()) {
        rulings.add(ruling);
      } else {
        rulings.add(
            new NeedDecision(
                need, outside.verdict(), outside.reason(), own.rule(), ruling.observed()));
        first = first == null ? need : first;
      }
    }
    return (first == null ? standing : standing.narrowed(rulings, outside, first))
        .alsoLimitedBy(
            limited.stream().map(it -> new LimitedRule(it.rule(), it.need(), runId)).toList());
  }

  /** As {@link Policy#couldUse}. */
  public boolean couldUse(String name, boolean scoped, Instant now) {
    return otherwiseAsk || agentRules.couldUse(name, scoped, now);
  }

  /** As {@link Policy#argumentTypes}. */
  public Stream<TypedArgument> argumentTypes(String name, Instant now) {
    return agentRules.argumentTypes(name, now);
  }

  /** The caps in the order in which they were declared, as a caller with these fields has them. */
  public List<TaskRequirement> requirements(List<RuleSpec> declared, BoundFields bound) {
    return caps.rules().stream()
        .sorted(Comparator.comparingInt(cap -> declared.indexOf(cap.spec())))
        .map(cap -> new TaskRequirement(cap, parameters, bound))
        .toList();
  }

  /** As {@link Policy#rulesFor}. */
  public List<CallerRule> rulesFor(BoundFields bound, Instant now) {
    return CallerRule.of(rules(), bound, now);
  }

  List<CompiledRule> rules() {
    return caps.rules();
  }
}
