package dev.capstile.internal.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.flatMapping;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.capstile.internal.rules.condition.TypedArgument;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.url.PrivateAddresses;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.NameList;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A compiled policy. Immutable: files are looked at only while compiling, and deciding is a pure
 * function of the needs and the facts.
 */
public final class Policy {
  /**
   * Picks the need that a block names, among those that fail alike: a folder before its content.
   */
  private static final Comparator<Need> NEED_ORDER =
      Comparator.comparingInt(Policy::depth).thenComparing(Need::toString);

  private final PolicySpec spec;
  private final Map<String, AgentSpec> agents = new HashMap<>();
  private final Map<String, AgentRules> agentRules = new HashMap<>();
  private final AgentRules unknownAgent;
  private final Map<RuleSet, AgentRules> rulesBySet = new LinkedHashMap<>();
  private final String hash;

  private Policy(PolicySpec spec) {
    this.spec = spec;
    var compiler = new RuleCompiler(spec);
    RuleSet deny = compiler.compile(spec.deny());
    Map<String, RuleSet> roles = new LinkedHashMap<>();
    for (var role : spec.roles().entrySet()) {
      List<RuleSpec> rules = role.getValue();
      boolean shipped =
          role.getKey().startsWith(RuleSpec.BUILTIN)
              && rules.stream().allMatch(RuleSpec::fromBuiltinRole);
      roles.put(role.getKey(), shipped ? new BuiltinRuleSet(spec, rules) : compiler.compile(rules));
    }
    Map<String, RuleSet> own = new LinkedHashMap<>();
    for (AgentSpec agent : spec.agents()) {
      if (agents.putIfAbsent(agent.id(), agent) != null) {
        throw agent.origin().error("the agent '" + agent.id() + "' is declared twice");
      }
      own.put(agent.id(), compiler.compile(agent.rules()));
    }

    unknownAgent = new AgentRules(List.of(deny));
    rulesBySet.put(deny, unknownAgent);
    roles.values().forEach(role -> rulesBySet.put(role, new AgentRules(List.of(deny, role))));
    for (AgentSpec agent : spec.agents()) {
      RuleSet rules = requireNonNull(own.get(agent.id()));
      List<RuleSet> sets = new ArrayList<>(List.of(deny, rules));
      agent.roles().stream().distinct().forEach(name -> sets.add(role(roles, name, agent)));
      var held = new AgentRules(sets);
      agentRules.put(agent.id(), held);
      rulesBySet.put(rules, held);
    }
    hash = PolicyHash.of(spec, deny, roles, own);
  }

  private Policy(Policy declared, Map<String, RuleSet> granted) {
    spec = declared.spec;
    unknownAgent = declared.unknownAgent;
    agents.putAll(declared.agents);
    rulesBySet.putAll(declared.rulesBySet);
    agentRules.putAll(declared.agentRules);
    granted.forEach(
        (id, rules) -> agentRules.computeIfPresent(id, (agentId, held) -> held.with(rules)));
    hash = PolicyHash.withGrants(declared.hash, granted);
  }

  /**
   * Parses and indexes every rule.
   *
   * @throws InvalidConfiguration at the first mistake
   */
  public static Policy compile(PolicySpec spec) {
    return new Policy(spec);
  }

  /**
   * This policy with more allow rules. Nothing is compiled again, and no file is looked at. A grant
   * to an agent that is not declared is left out.
   */
  public Policy with(List<GrantedRule> grants) {
    Map<String, RuleSet> granted =
        grants.stream()
            .filter(grant -> agents.containsKey(grant.agentId()))
            .collect(
                groupingBy(
                    GrantedRule::agentId,
                    flatMapping(
                        grant -> grant.rules().stream(),
                        collectingAndThen(toList(), RuleSet::new))));
    return granted.isEmpty() ? this : new Policy(this, granted);
  }

  private static RuleSet role(Map<String, RuleSet> roles, String name, AgentSpec agent) {
    RuleSet role = roles.get(name);
    if (role == null) {
      String known =
          roles.isEmpty()
              ? "none is declared"
              : "the roles are " + NameList.nearest(name, roles.keySet());
      throw agent
          .origin()
          .error("'" + agent.id() + "' has the unknown role '" + name + "'; " + known);
    }
    return role;
  }

  /** SHA-256 of what the policy says. Neither the order of its parts nor their origins count. */
  public String hash() {
    return hash;
  }

  /** The policy as it was declared. */
  public PolicySpec spec() {
    return spec;
  }

  /** The agent with this id, or null if there is none. */
  public @Nullable AgentSpec agent(String id) {
    return agents.get(id);
  }

  /** What becomes of the agent's doubtful calls in an untrusted session. */
  public Verdict afterUntrusted(String agentId) {
    AgentSpec agent = agents.get(agentId);
    return agent == null ? Verdict.ALLOW : agent.afterUntrusted();
  }

  /**
   * Whether rules with {@code after_untrusted: allow} give all of these needs that take an allow.
   */
  public boolean exempts(String agentId, List<Need> needs, CallFacts facts) {
    List<Need> given = needs.stream().filter(need -> !need.kind().needsNoAllow()).toList();
    return !given.isEmpty()
        && given.stream().allMatch(need -> rulesOf(agentId).evaluate(need, facts).isExempt());
  }

  /** Whether the agent is in observe mode. */
  public boolean observes(String agentId) {
    AgentSpec agent = agents.get(agentId);
    return agent != null && agent.observed();
  }

  /** Whether what no rule of the agent matches goes to a person. */
  public boolean asksOtherwise(String agentId) {
    AgentSpec agent = agents.get(agentId);
    return agent != null && agent.otherwiseAsk();
  }

  /**
   * Rules on every need; the strictest ruling is the verdict. An unknown agent holds nothing.
   *
   * @param needs at least one, or a call would pass with nothing checked
   */
  public Decision decide(String agentId, List<Need> needs, CallFacts facts) {
    if (needs.isEmpty()) {
      throw new IllegalArgumentException("a call has at least one need");
    }
    AgentRules held = rulesOf(agentId);
    boolean observed = observes(agentId);
    List<NeedDecision> rulings = new ArrayList<>();
    RuleMatch worst = RuleMatch.ALLOWED;
    Need decisive = needs.getFirst();
    List<LimitedRule> limited = new ArrayList<>();
    List<List<String>> approvers = new ArrayList<>();
    for (Need asked : needs) {
      Need need =
          asked.host().filter(PrivateAddresses::isPrivateHost).isPresent()
              ? asked.toPrivateHost()
              : asked;
      NeedEvaluator evaluator = observed ? held.observe(need, facts) : held.evaluate(need, facts);
      if (asksOtherwise(agentId)) {
        evaluator.askIfNoRuleMatches();
      }
      rulings.add(evaluator.ruling());
      limited.addAll(evaluator.limited());
      approvers.addAll(evaluator.approvers());
      RuleMatch finding = evaluator.finding();
      if (finding.isStricterThan(worst)
          || (finding == worst
              && finding.reason() != null
              && NEED_ORDER.compare(need, decisive) < 0)) {
        worst = finding;
        decisive = need;
      }
    }
    return new Decision(agentId, List.copyOf(rulings), worst, decisive, limited, approvers);
  }

  /** What the agent's rules say about a need that takes no allow, if no shipped role counts. */
  public Verdict withoutShippedRoles(String agentId, Need need, CallFacts facts) {
    List<RuleSet> own =
        rulesOf(agentId).sets().stream().filter(set -> !(set instanceof BuiltinRuleSet)).toList();
    return new AgentRules(own).evaluate(need, facts).finding().verdict();
  }

  /**
   * Whether a need of this name might be allowed or asked. False only if none can be, so it is safe
   * to leave a tool out of a list by it, but not to let a call in.
   */
  public boolean couldUse(String agentId, String name, boolean scoped, Instant now) {
    return visibleRulesOf(agentId).couldUse(name, scoped, now)
        || couldAskOtherwise(agentId, new NeedShape(name, null, scoped), now);
  }

  /** Whether a need of this shape might pass with nobody asked. Only for showing. */
  public boolean couldAllow(String agentId, NeedShape need, Instant now) {
    return visibleRulesOf(agentId).couldAllow(need, now);
  }

  /** Whether a need of this shape might be put to a person. Only for showing. */
  public boolean couldAsk(String agentId, NeedShape need, Instant now) {
    return visibleRulesOf(agentId).couldAsk(need, now) || couldAskOtherwise(agentId, need, now);
  }

  private boolean couldAskOtherwise(String agentId, NeedShape need, Instant now) {
    if (!asksOtherwise(agentId) || observes(agentId)) {
      return false;
    }
    AgentRules held = rulesOf(agentId);
    return !held.allowsAll(need.name(), now)
        && held.with(onAnything(Verdict.ASK)).couldAsk(need, now);
  }

  /** Whether a deny blocks every need of this name that has no resource. */
  public boolean deniesAny(String agentId, String name, Instant now) {
    return rulesOf(agentId).deniesAny(name, now);
  }

  /** The types that an agent's rules on a capability expect of arguments. Only for showing. */
  public Stream<TypedArgument> argumentTypes(String agentId, String name, Instant now) {
    return rulesOf(agentId).argumentTypes(name, now);
  }

  /** What an agent may be shown, which in observe mode is all that no deny takes away. */
  private AgentRules visibleRulesOf(String agentId) {
    AgentRules held = rulesOf(agentId);
    return observes(agentId) ? held.with(onAnything(Verdict.ALLOW)) : held;
  }

  private RuleSet onAnything(Verdict verdict) {
    return new RuleCompiler(spec).compile(List.of(RuleSpec.of(verdict, "*", Origin.CODE)));
  }

  AgentRules rulesOf(String agentId) {
    return agentRules.getOrDefault(agentId, unknownAgent);
  }

  /** Each set of rules, with all the rules that bind whoever holds it. */
  Map<RuleSet, AgentRules> rulesBySet() {
    return rulesBySet;
  }

  private static int depth(Need need) {
    Resource resource = need.resource();
    return resource == null ? 0 : resource.segments().size();
  }

  /** An agent's live rules under these names, with a caller's fields filled in. */
  public List<CallerRule> rulesFor(
      String agentId, Predicate<String> names, BoundFields bound, Instant now) {
    List<CompiledRule> rules =
        rulesOf(agentId).sets().stream().flatMap(set -> set.rules(names).stream()).toList();
    return CallerRule.of(rules, bound, now);
  }
}
