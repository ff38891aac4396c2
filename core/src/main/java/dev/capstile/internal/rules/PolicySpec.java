package dev.capstile.internal.rules;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A whole policy as it was declared.
 *
 * @param environment where this gate runs; null if that was not said
 * @param base the folder against which relative {@code file:} scopes are resolved
 * @param deny the rules that bind every agent
 */
public record PolicySpec(
    @Nullable String environment,
    Path base,
    List<RuleSpec> deny,
    Map<String, List<RuleSpec>> roles,
    List<AgentSpec> agents,
    List<TaskSpec> tasks) {

  public PolicySpec {
    deny = List.copyOf(deny);
    roles = Collections.unmodifiableMap(new LinkedHashMap<>(roles));
    agents = List.copyOf(agents);
    tasks = List.copyOf(tasks);
  }

  /** A policy with no tasks. */
  public PolicySpec(
      @Nullable String environment,
      Path base,
      List<RuleSpec> deny,
      Map<String, List<RuleSpec>> roles,
      List<AgentSpec> agents) {
    this(environment, base, deny, roles, agents, List.of());
  }

  /** Every rule, whoever holds it. */
  public Stream<RuleSpec> rules() {
    return Stream.of(
            Stream.of(deny),
            roles.values().stream(),
            agents.stream().map(AgentSpec::rules),
            tasks.stream().map(TaskSpec::caps))
        .flatMap(lists -> lists.flatMap(List::stream));
  }

  /** The agents that are in observe mode. Whatever shows a policy must say so if there are any. */
  public List<String> observedAgents() {
    return agents.stream().filter(AgentSpec::observed).map(AgentSpec::id).toList();
  }
}
