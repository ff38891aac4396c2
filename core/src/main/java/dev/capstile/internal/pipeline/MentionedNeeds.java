package dev.capstile.internal.pipeline;

import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Holds the files and addresses that a shell line's words name against the caller's rules. A deny
 * or an ask always binds them. An allow is needed only for a sure operand, and only where the
 * policy shows that its author expects one.
 */
final class MentionedNeeds {
  private final Policy policy;
  private final String agentId;
  private final CallFacts facts;

  private MentionedNeeds(Policy policy, String agentId, CallFacts facts) {
    this.policy = policy;
    this.agentId = agentId;
    this.facts = facts;
  }

  /** Those that are denied or asked about. The rest is dropped, and so stays out of the audit. */
  static List<Need> stopped(List<Need> mentioned, Policy policy, String agentId, CallFacts facts) {
    return mentioned.isEmpty()
        ? mentioned
        : new MentionedNeeds(policy, agentId, facts).stopped(mentioned);
  }

  private List<Need> stopped(List<Need> mentioned) {
    Set<Need> stopped = new LinkedHashSet<>();
    for (Need word : mentioned) {
      Need need =
          needsAllow(word)
              ? word
              : new Need(word.name(), word.resource(), Need.Kind.UNLESS_DENIED, null);
      Verdict verdict = verdictOf(need);
      if (verdict == Verdict.DENY) {
        return List.of(withoutPath(need, verdict));
      }
      if (verdict == Verdict.ASK) {
        stopped.add(withoutPath(need, verdict));
      }
    }
    return List.copyOf(stopped);
  }

  private boolean needsAllow(Need word) {
    if (word.kind().needsNoAllow()) {
      return false;
    }
    boolean asksOtherwise = policy.asksOtherwise(agentId);
    return word.name().equals("web.open")
        ? asksOtherwise || hasAllows(word)
        : asksOtherwise && hasAllows(word);
  }

  private boolean hasAllows(Need need) {
    return policy.couldAllow(agentId, new NeedShape(need.name(), null, true), facts.now());
  }

  /** A URL's path may be a secret, so it is left out where the host alone is stopped as well. */
  private Need withoutPath(Need need, Verdict verdict) {
    Resource url = need.resource();
    if (url == null || !url.type().equals(Resource.URL)) {
      return need;
    }
    var host =
        new Need(
            need.name(),
            new Resource(url.type(), url.segments().subList(0, Resource.URL_ORIGIN)),
            need.kind(),
            null);
    return verdictOf(host) == verdict ? host : need;
  }

  private Verdict verdictOf(Need need) {
    return policy.decide(agentId, List.of(need), facts).verdict();
  }
}
