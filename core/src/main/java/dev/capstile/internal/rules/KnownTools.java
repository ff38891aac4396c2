package dev.capstile.internal.rules;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.text.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tools that a configuration or a program declares. It refuses a deny, an ask or an allow's
 * exception that was meant for one of them and can match none of their needs.
 *
 * <p>Other tools may be out of sight, such as those of a Java program that shares the file. So a
 * rule that resembles nothing here is left alone.
 */
public final class KnownTools {
  /** How much is known of a server's tools. */
  public enum Kind {
    /** It lists its own, so it may have more than are mapped. */
    MCP,
    /** The configuration lists them all. */
    DECLARED,
    /** It may have any. */
    SWITCHED_OFF
  }

  /**
   * Some tools that share a prefix.
   *
   * @param name empty for Java tools
   * @param closedFamilies the first parts of names, such as {@code git}, of which a shipped profile
   *     gives all
   * @param tools the needs of each tool, by its own name
   */
  public record Server(
      String name,
      String prefix,
      Kind kind,
      Set<String> closedFamilies,
      Map<String, List<NeedShape>> tools) {

    /** The tools of a Java program. */
    public static Server java(Map<String, List<NeedShape>> tools) {
      return new Server("", "", Kind.DECLARED, Set.of(), tools);
    }

    Stream<NeedShape> needs() {
      return tools.values().stream().flatMap(List::stream);
    }
  }

  /** What a coding agent's own tools need, and a server's resources and prompts. */
  private static final List<NeedShape> BUILT_IN =
      List.of(
          new NeedShape("fs.read", Resource.FILE, true),
          new NeedShape("fs.write", Resource.FILE, true),
          new NeedShape("shell.run", Resource.COMMAND, true),
          new NeedShape("shell.run", Resource.ENV, true),
          new NeedShape("web.open", Resource.URL, true),
          new NeedShape("net.connect", Resource.URL, true),
          new NeedShape("web.follow", null, false),
          new NeedShape("mcp.resource", "resource", true),
          new NeedShape("mcp.prompt", "prompt", true),
          new NeedShape("mcp.sampling", "server", true));

  private static final Set<String> WORDS_FOR_FILE = Set.of("path", "dir", "directory", "folder");

  private final List<NeedShape> needs;
  private final Set<String> closedFamilies = new HashSet<>();
  private final MistakenNames names;

  private KnownTools(List<Server> servers, boolean inGateway) {
    needs =
        Stream.concat(servers.stream().flatMap(Server::needs), BUILT_IN.stream())
            .distinct()
            .toList();
    if (inGateway) {
      closedFamilies.addAll(List.of("fs", "shell", "mcp"));
    }
    servers.forEach(server -> closedFamilies.addAll(server.closedFamilies()));
    closedFamilies.remove("tool");
    names = new MistakenNames(servers, needs, closedFamilies);
  }

  /** The servers and {@code framework_tools} of a configuration. */
  public static KnownTools ofConfiguration(List<Server> servers) {
    return new KnownTools(servers, true);
  }

  /** The tools of a program, to which a framework may add more of any name. */
  public static KnownTools ofProgram(List<Server> tools) {
    return new KnownTools(tools, false);
  }

  /**
   * Checks every rule and task that the user wrote.
   *
   * @throws InvalidConfiguration at the first that binds nothing, with the right spelling
   */
  public void check(Policy policy) {
    List<Map<RuleSpec, List<CompiledRule>>> sets = new ArrayList<>();
    policy.rulesBySet().keySet().stream()
        .filter(set -> !(set instanceof BuiltinRuleSet))
        .forEach(set -> sets.add(set.bySpec()));
    for (TaskSpec task : policy.spec().tasks()) {
      sets.add(
          new RuleCompiler(policy.spec(), TaskParameters.SAMPLES).compile(task.caps()).bySpec());
    }
    // An allow that spells the same is the sign of a tool that is out of sight.
    Set<String> allowed = new HashSet<>();
    sets.stream()
        .flatMap(set -> set.values().stream().flatMap(List::stream))
        .filter(rule -> rule.verdict() == Verdict.ALLOW)
        .forEach(rule -> allowed.addAll(List.of(rule.name(), typed(rule.name(), rule.scope()))));
    sets.forEach(set -> set.values().forEach(readings -> check(readings, allowed)));
    checkEnvironments(
        sets.stream().flatMap(set -> set.keySet().stream()).toList(), policy.spec().environment());
  }

  private static void checkEnvironments(List<RuleSpec> rules, @Nullable String configured) {
    if (configured == null) {
      return; // Every restriction holds.
    }
    Set<String> known = new TreeSet<>(Set.of(configured));
    rules.stream()
        .filter(rule -> rule.verdict() == Verdict.ALLOW)
        .forEach(rule -> known.addAll(rule.environments()));
    for (RuleSpec rule : rules) {
      Optional<String> fault = RuleEnvironments.misspelt(rule, known);
      if (fault.isPresent()) {
        throw rule.origin()
            .error(
                "%s '%s' can match no call: %s"
                    .formatted(rule.verdict().code(), rule.cap(), fault.get()));
      }
    }
  }

  private void check(List<CompiledRule> readings, Set<String> allowed) {
    CompiledRule rule = readings.getFirst();
    List<Scope> scopes = readings.stream().map(CompiledRule::scope).toList();
    Optional<String> fault;
    if (rule.verdict() == Verdict.ALLOW) {
      fault =
          exceptionFault(rule, scopes, allowed)
              .map(why -> "has an exception that can match nothing: " + why);
    } else {
      fault =
          (named(rule.name()).isEmpty()
                  ? names.fault(rule.name(), allowed.contains(rule.name()))
                  : scopeFault(rule.name(), scopes, allowed))
              .or(
                  () ->
                      names.faultInCondition(rule.name(), Objects.toString(rule.spec().when(), "")))
              .map(why -> "can match no call: " + why);
    }
    if (fault.isPresent()) {
      throw rule.spec()
          .origin()
          .error("%s '%s' %s".formatted(rule.verdict().code(), rule.spec().cap(), fault.get()));
    }
  }

  private Optional<String> exceptionFault(CompiledRule rule, List<Scope> own, Set<String> allowed) {
    List<Scope> except = rule.except().stream().map(ScopeTemplate::widest).toList();
    if (except.isEmpty()
        || TaskParameters.namesIn(rule.spec().except() + rule.spec().cap()).findAny().isPresent()) {
      return Optional.empty();
    }
    return scopeFault(rule.name(), except, allowed)
        .or(
            () ->
                own.stream()
                    .flatMap(scope -> Stream.ofNullable(scope.type()))
                    .filter(
                        type ->
                            except.stream()
                                .anyMatch(e -> e.type() != null && isSlip(e.type(), type)))
                    .findFirst()
                    .map(type -> "write it on " + type + ":"));
  }

  private Optional<String> scopeFault(String name, List<Scope> scopes, Set<String> allowed) {
    List<NeedShape> scoped = named(name).stream().filter(NeedShape::scoped).toList();
    for (Scope scope : scopes) {
      String type = scope.type();
      if (type == null || scoped.isEmpty()) {
        continue;
      }
      List<NeedShape> ofType = scoped.stream().filter(need -> need.fits(scope)).toList();
      if (ofType.isEmpty()) {
        List<NeedShape> near =
            scoped.stream().filter(need -> isSlip(type, String.valueOf(need.type()))).toList();
        boolean outOfSight =
            allowed.contains(typed(name, scope))
                || (name.endsWith("*") && !isClosed(MistakenNames.family(name)));
        if (!near.isEmpty() || !outOfSight) {
          return Optional.of(advice(name, near.isEmpty() ? scoped : near));
        }
      } else if (scopes.stream()
          .filter(other -> type.equals(other.type()))
          .noneMatch(other -> ofType.stream().anyMatch(need -> need.mayLieIn(other)))) {
        return Optional.of(advice(name, ofType));
      }
    }
    return Optional.empty();
  }

  private boolean isClosed(String family) {
    return closedFamilies.contains(family) || family.equals("fs") || family.equals("web");
  }

  private static boolean isSlip(String written, String type) {
    return Spelling.isSlip(written, type)
        || (type.equals(Resource.FILE) && WORDS_FOR_FILE.contains(written));
  }

  private static String advice(String name, List<NeedShape> needs) {
    return "the tools need %s on %s"
        .formatted(
            name,
            needs.stream()
                .map(NeedShape::example)
                .distinct()
                .sorted()
                .collect(Collectors.joining(" or ")));
  }

  private List<NeedShape> named(String name) {
    return needs.stream().filter(need -> CapabilityNames.covers(name, need.name())).toList();
  }

  private static String typed(String name, Scope scope) {
    return MistakenNames.family(name) + " on " + scope.type();
  }
}
