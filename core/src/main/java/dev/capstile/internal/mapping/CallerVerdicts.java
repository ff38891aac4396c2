package dev.capstile.internal.mapping;

import dev.capstile.internal.rules.CallFacts;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.DependencyFolders;
import java.util.List;

/** What the rules of a call's agent say about single needs. */
public record CallerVerdicts(Policy policy, String agentId, CallFacts facts) {
  Verdict of(Need need) {
    return policy.decide(agentId, List.of(need), facts).verdict();
  }

  /** For what a search comes upon. Among installed packages, only the user's own rules count. */
  Verdict inSearch(Need need) {
    Resource file = need.resource();
    return file != null && isAmongPackages(file)
        ? policy.withoutShippedRoles(agentId, need, facts)
        : of(need);
  }

  static boolean isAmongPackages(Resource file) {
    return file.segments().stream().anyMatch(DependencyFolders.OF_PACKAGES::contains);
  }
}
