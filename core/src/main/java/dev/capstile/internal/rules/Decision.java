package dev.capstile.internal.rules;

import static java.util.stream.Collectors.toSet;

import dev.capstile.call.Reason;
import dev.capstile.internal.scope.Resource;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the policy says about a whole call: the strictest of its rulings. */
public final class Decision {
  private final String agentId;
  private final List<NeedDecision> rulings;
  private final RuleMatch finding;
  private final Need decisive;
  private final List<LimitedRule> limited;
  private final List<List<String>> approvers;

  Decision(
      String agentId,
      List<NeedDecision> rulings,
      RuleMatch finding,
      Need decisive,
      List<LimitedRule> limited,
      List<List<String>> approvers) {
    this.agentId = agentId;
    this.rulings = rulings;
    this.finding = finding;
    this.decisive = decisive;
    this.limited = limited;
    this.approvers = approvers;
  }

  /** This decision, made stricter by a run. */
  Decision narrowed(List<NeedDecision> stricter, RuleMatch found, Need by) {
    return new Decision(agentId, List.copyOf(stricter), found, by, limited, approvers);
  }

  /** This decision, charged to a run's limits too. */
  Decision alsoLimitedBy(List<LimitedRule> more) {
    List<LimitedRule> all = Stream.concat(limited.stream(), more.stream()).toList();
    return new Decision(agentId, rulings, finding, decisive, all, approvers);
  }

  public Verdict verdict() {
    return finding.verdict();
  }

  /** One for each need, in their order. */
  public List<NeedDecision> rulings() {
    return rulings;
  }

  /**
   * The rules whose limits the call is charged to, in no order and perhaps with repeats. A rule
   * that is in doubt is among them, so that doubt cannot dodge a limit.
   */
  public List<LimitedRule> limited() {
    return limited;
  }

  /**
   * The groups of each ask that names approvers and applies, or may. Whoever answers must be in one
   * group of every list, so that a wider rule never loosens a narrower one.
   */
  public List<List<String>> approvers() {
    return approvers.stream().distinct().sorted(Comparator.comparing(List::toString)).toList();
  }

  /** Why the call is blocked; null unless it is. */
  public @Nullable Reason reason() {
    return finding.reason();
  }

  /** Why the call would be blocked but for observe mode; null if that is not what lets it in. */
  public @Nullable Reason observed() {
    for (NeedDecision ruling : rulings) {
      if (ruling.observed() != null && verdict() != Verdict.DENY) {
        return ruling.observed();
      }
    }
    return null;
  }

  /** What the agent lacks; null unless the call is blocked. */
  public @Nullable String message() {
    if (reason() == null) {
      return null;
    }
    Need closed = closedFolder();
    return closed == null ? agentId + " lacks " + decisive + why() : agentId + " lacks " + closed;
  }

  private String why() {
    if (finding == RuleMatch.GUARDED && decisive.hasPrivateHost()) {
      return ": it is a local or private address, which only a rule that names it opens";
    }
    Resource resource = decisive.resource();
    if (resource == null
        && decisive.name().equals("shell.run")
        && decisive.kind() == Need.Kind.ORDINARY) {
      return finding.why()
          + ". What the line runs cannot be told before it runs: use valid bash, with no eval,"
          + " function, variable as a program or shell that reads its input";
    }
    if (resource == null || !resource.type().equals(Resource.COMMAND)) {
      return finding.why();
    }
    return switch (finding) {
      case OWN_FILE -> ": only an operator may run Capstile's own commands";
      case NOTHING, ELSEWHERE -> finding.why() + "; to allow it, add \"" + decisive.asRule() + "\"";
      default -> finding.why();
    };
  }

  /**
   * A call that covers a folder has a need for each name in it. If the decisive need is one of
   * those, and the agent may not read one of the folders, the message names that folder, so that it
   * gives away no name inside. Null if there is none.
   */
  private @Nullable Need closedFolder() {
    Set<List<String>> paths = rulings.stream().map(each -> pathOf(each.need())).collect(toSet());
    if (pathOf(decisive).isEmpty() || !paths.contains(parent(pathOf(decisive)))) {
      return null;
    }
    Set<List<String>> folders = paths.stream().map(Decision::parent).collect(toSet());
    return rulings.stream()
        .filter(each -> each.verdict() == Verdict.DENY && each.need().name().equals("fs.read"))
        .map(NeedDecision::need)
        .filter(need -> !pathOf(need).isEmpty() && folders.contains(pathOf(need)))
        .min(Comparator.comparingInt(need -> pathOf(need).size()))
        .filter(need -> !pathOf(need).equals(pathOf(decisive)))
        .orElse(null);
  }

  /** Empty for anything but a file. */
  private static List<String> pathOf(Need need) {
    Resource resource = need.resource();
    return resource != null && resource.type().equals(Resource.FILE)
        ? resource.segments()
        : List.of();
  }

  private static List<String> parent(List<String> path) {
    return path.isEmpty() ? path : path.subList(0, path.size() - 1);
  }
}
