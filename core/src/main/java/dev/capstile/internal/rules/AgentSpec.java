package dev.capstile.internal.rules;

import dev.capstile.internal.source.Origin;
import java.util.List;

/**
 * An agent as it was declared.
 *
 * @param strictContract whether its calls get no default actor, workspace or key
 * @param observed whether it is in observe mode, in which a missing rule blocks no call
 * @param otherwiseAsk whether what no rule matches goes to a person
 * @param afterUntrusted what becomes of a doubtful call once its session has read untrusted text.
 *     With {@code ALLOW}, its sessions are not followed at all.
 */
public record AgentSpec(
    String id,
    List<String> roles,
    List<RuleSpec> rules,
    boolean strictContract,
    boolean observed,
    boolean otherwiseAsk,
    Verdict afterUntrusted,
    Origin origin) {

  public AgentSpec {
    roles = List.copyOf(roles);
    rules = List.copyOf(rules);
  }

  /** An agent that is held to its rules. */
  public AgentSpec(
      String id, List<String> roles, List<RuleSpec> rules, boolean strictContract, Origin origin) {
    this(id, roles, rules, strictContract, false, false, Verdict.ALLOW, origin);
  }

  /** Whether the gate keeps track of what its sessions read. */
  public boolean hasSessions() {
    return afterUntrusted != Verdict.ALLOW;
  }
}
