package dev.capstile;

import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.source.Origin;
import java.util.List;
import java.util.stream.Stream;

/**
 * A named set of rules. Deny beats ask, ask beats allow, no match blocks, and order never matters.
 * Immutable.
 */
public final class Agent {
  private final AgentSpec spec;

  private Agent(String id, List<RuleSpec> rules, boolean strictContract, Verdict afterUntrusted) {
    this.spec =
        new AgentSpec(
            id, List.of(), rules, strictContract, false, false, afterUntrusted, Origin.CODE);
  }

  /** An agent that may do nothing yet. */
  public static Agent named(String id) {
    if (id.isBlank()) {
      throw new IllegalArgumentException("an agent needs a name");
    }
    return new Agent(id, List.of(), false, Verdict.ALLOW);
  }

  /** This agent, also allowed these capabilities, each written {@code NAME on SCOPE}. */
  public Agent allow(String... capabilities) {
    return with(Verdict.ALLOW, capabilities);
  }

  /** This agent with one more allow rule. */
  public Agent allow(Rule rule) {
    return with(List.of(rule.spec(Verdict.ALLOW)));
  }

  /** This agent, needing a person's approval for these capabilities. */
  public Agent ask(String... capabilities) {
    return with(Verdict.ASK, capabilities);
  }

  /** This agent with one more ask rule. */
  public Agent ask(Rule rule) {
    return with(List.of(rule.spec(Verdict.ASK)));
  }

  /** This agent, denied these capabilities whatever else it holds. */
  public Agent deny(String... capabilities) {
    return with(Verdict.DENY, capabilities);
  }

  /** This agent with one more deny rule. */
  public Agent deny(Rule rule) {
    return with(List.of(rule.spec(Verdict.DENY)));
  }

  /** This agent, whose writes must bring their own actor, workspace and idempotency key. */
  public Agent strictContract() {
    return new Agent(spec.id(), spec.rules(), true, spec.afterUntrusted());
  }

  /**
   * This agent, which needs a person's approval for a doubtful call once it has read untrusted
   * text.
   */
  public Agent askAfterUntrusted() {
    return new Agent(spec.id(), spec.rules(), spec.strictContract(), Verdict.ASK);
  }

  /** This agent, whose doubtful calls are blocked once it has read untrusted text. */
  public Agent denyAfterUntrusted() {
    return new Agent(spec.id(), spec.rules(), spec.strictContract(), Verdict.DENY);
  }

  /** The name by which callers and the audit know the agent. */
  public String id() {
    return spec.id();
  }

  AgentSpec spec() {
    return spec;
  }

  private Agent with(Verdict verdict, String... capabilities) {
    return with(Stream.of(capabilities).map(cap -> Rule.of(cap).spec(verdict)).toList());
  }

  private Agent with(List<RuleSpec> more) {
    return new Agent(
        spec.id(), Lists.concat(spec.rules(), more), spec.strictContract(), spec.afterUntrusted());
  }
}
