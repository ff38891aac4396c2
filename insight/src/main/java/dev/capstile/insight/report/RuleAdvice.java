package dev.capstile.insight.report;

import dev.capstile.call.Reason;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.NeedDecision;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.scope.Resource;
import java.util.Optional;

/** What an operator could change so that a need is met. */
public final class RuleAdvice {
  private RuleAdvice() {}

  /** The smallest change that lifts this ruling's block; empty if it does not block. */
  public static Optional<String> of(String agent, NeedDecision ruling) {
    return switch (ruling.verdict()) {
      case ALLOW -> Optional.empty();
      case ASK ->
          Optional.of(
              "approve the call once it is made, or "
                  + (ruling.rule() == null
                      ? grant(agent, ruling.need())
                      : "narrow this ask rule and allow it"));
      case DENY -> Optional.of(forDenial(agent, ruling));
    };
  }

  private static String forDenial(String agent, NeedDecision ruling) {
    Need need = ruling.need();
    if (need.kind() == Need.Kind.OWN_FILE) {
      return "none: no rule can give access to Capstile's own files or commands";
    }
    RuleSpec rule = ruling.rule();
    Reason reason = ruling.reason();
    if (reason == Reason.OUTSIDE_TASK) {
      return "add \""
          + need.asRule()
          + "\" to the task's required_caps, or give the task otherwise: ask";
    }
    if (rule == null || reason == null) {
      return grant(agent, need);
    }
    return switch (reason) {
      case DENIED_BY_RULE ->
          need.kind() == Need.Kind.UNLESS_DENIED && need.resource() == null
              ? "give this tool a mapping; without one, it could touch what this rule denies"
              : "narrow or remove this deny rule; a deny beats every allow";
      case EXPIRED -> "move this rule's expires_at, which was " + rule.expiresAt();
      case WRONG_ENVIRONMENT ->
          "add this environment to the rule, which holds only in "
              + String.join(", ", rule.environments());
      case CONDITION_FAILED ->
          rule.when() == null
              ? "bind the call fields that this rule uses, with --actor or --workspace"
              : "make a call that meets this rule's condition: " + rule.when();
      default -> grant(agent, need);
    };
  }

  private static String grant(String agent, Need need) {
    if (need.resource() == null && need.name().equals("shell.run")) {
      return "write the line so that each command can be read; no narrow rule admits this one";
    }
    String advice = "add \"" + need.asRule() + "\" to agents." + agent + ".allow";
    if (need.kind() == Need.Kind.GUARDED) {
      return advice + "; only a rule that spells out " + need.guard() + " reaches this file";
    }
    if (need.resource() != null && need.resource().type().equals(Resource.COMMAND)) {
      return advice;
    }
    // An agent chose the resource, and what is a plain star there is a wildcard in a rule.
    if (need.resource() != null && need.toString().matches("(?s).*:.*([{\\[]|[\\s,;|]\\w+:).*")) {
      advice += "; beware that in a rule, braces, brackets and commas can list alternatives";
    }
    return need.resource() != null && need.toString().contains("*")
        ? advice + "; beware that in a rule, its * matches other names too"
        : advice;
  }
}
