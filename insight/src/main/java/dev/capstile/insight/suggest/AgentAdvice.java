package dev.capstile.insight.suggest;

import dev.capstile.insight.past.Evidence;
import dev.capstile.internal.rules.RuleSpec;
import java.util.List;
import java.util.Map;

/**
 * The suggested changes to one agent's allows.
 *
 * @param narrowed the capabilities that replace a rule and keep its options; none removes it. A
 *     rule that is not here stays as it is.
 * @param observed new capabilities, for what only observe mode let through
 * @param leftOut what the agent used, and would no longer hold
 * @param secrets what the agent did with files that usually hold secrets, and stays allowed to
 * @param secretsLeftOut the same, where only observe mode let it through; no rule is written for it
 * @param denies new denies, as YAML, which keep the observed capabilities from such files
 */
public record AgentAdvice(
    String agentId,
    Evidence history,
    Map<RuleSpec, List<String>> narrowed,
    List<String> observed,
    List<String> leftOut,
    List<String> secrets,
    List<String> secretsLeftOut,
    List<String> denies) {}
