package dev.capstile.internal.rules;

import static java.util.stream.Collectors.joining;

import dev.capstile.internal.scope.Resource;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The policy's meaning, written the slow and obvious way. */
final class ReferencePolicy {
  private ReferencePolicy() {}

  static boolean matches(String scope, Resource resource) {
    if (scope.equals("*")) {
      return true;
    }
    String[] parts = scope.split(":", 2);
    return parts[0].equals(resource.type()) && fits(List.of(parts[1].split("/", -1)), resource, 0);
  }

  private static boolean fits(List<String> pattern, Resource resource, int at) {
    boolean more = at < resource.segments().size();
    if (pattern.isEmpty()) {
      return !more;
    }
    List<String> rest = pattern.subList(1, pattern.size());
    if (pattern.getFirst().equals("**")) {
      return fits(rest, resource, at) || (more && fits(pattern, resource, at + 1));
    }
    String regex =
        (resource.ignoresCase(at) ? "(?si)" : "(?s)")
            + Stream.of(pattern.getFirst().split("\\*", -1))
                .map(Pattern::quote)
                .collect(joining(".*"))
                .replace("[a-b]", "\\E(?:[a-b]|\\[a-b])\\Q");
    return more && resource.segments().get(at).matches(regex) && fits(rest, resource, at + 1);
  }

  private static String tree(String scope) {
    return scope.equals("*") ? scope : scope + "/**";
  }

  static Verdict decide(List<RuleSpec> rules, Need need) {
    boolean allowed = false;
    boolean asked = false;
    for (RuleSpec rule : rules) {
      String[] cap = rule.cap().split(" on ", 2);
      Resource resource = need.resource();
      boolean restricts = rule.verdict() != Verdict.ALLOW;
      boolean exceptsTrees = !restricts || !(cap[1].equals("*") || cap[1].contains("**"));
      boolean applies =
          need.name().matches(cap[0].replace(".", "\\.").replace("*", ".+"))
              && (rule.expiresAt() == null || rule.expiresAt().isAfter(RuleFixtures.NOW))
              && !rule.environments().contains("prod")
              && !"false".equals(rule.when())
              && (resource == null
                  || (matches(restricts ? tree(cap[1]) : cap[1], resource)
                      && rule.except().stream()
                          .noneMatch(
                              except -> matches(exceptsTrees ? tree(except) : except, resource))));
      if (applies && rule.verdict() == Verdict.DENY) {
        return Verdict.DENY;
      }
      boolean sure =
          !"args.absent".equals(rule.when())
              && (resource != null || (cap[1].equals("*") && rule.except().isEmpty()));
      allowed |= applies && sure;
      asked |= applies && rule.verdict() == Verdict.ASK;
    }
    if (!allowed) {
      return Verdict.DENY;
    }
    return asked ? Verdict.ASK : Verdict.ALLOW;
  }
}
