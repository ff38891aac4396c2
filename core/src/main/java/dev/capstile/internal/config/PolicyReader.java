package dev.capstile.internal.config;

import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.Limit;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.TaskSpec;
import dev.capstile.internal.rules.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the sections that say who may do what. */
public final class PolicyReader {
  private PolicyReader() {}

  static PolicySpec read(YamlNode root, Path folder) {
    Map<String, List<RuleSpec>> roles = new LinkedHashMap<>();
    root.entries("roles").forEach((name, role) -> roles.put(name, role(name, role)));
    List<AgentSpec> agents = new ArrayList<>();
    root.entries("agents").forEach((id, agent) -> agents.add(agent(id, agent)));
    agents.forEach(agent -> addBuiltinRoles(agent, roles));
    return new PolicySpec(
        root.find("environment").flatMap(PolicyReader::environment).orElse(null),
        folder,
        root.list("deny").stream().map(rule -> rule(Verdict.DENY, rule)).toList(),
        roles,
        agents,
        root.entries("tasks").entrySet().stream()
            .map(task -> task(task.getKey(), task.getValue()))
            .toList());
  }

  /** A policy of one agent, from a node that has its rules. Only shipped roles can be named. */
  public static PolicySpec ofOneAgent(String id, YamlNode rules, Path folder) {
    AgentSpec agent = agent(id, rules);
    Map<String, List<RuleSpec>> roles = new LinkedHashMap<>();
    addBuiltinRoles(agent, roles);
    return new PolicySpec(null, folder, List.of(), roles, List.of(agent));
  }

  /** A blank one names none. As a name, it would lift each deny that has environments. */
  private static Optional<String> environment(YamlNode node) {
    if (node.text().contains(",")) {
      throw node.origin().error("'environment' is the one place where this gate runs, like prod");
    }
    return Optional.of(node.text()).filter(name -> !name.isBlank());
  }

  private static List<RuleSpec> role(String name, YamlNode role) {
    if (name.startsWith(RuleSpec.BUILTIN)) {
      throw role.origin().error("only shipped roles start with 'builtin:'; choose another name");
    }
    return rules(role.allowOnly("allow", "ask", "deny"));
  }

  /** Only the shipped roles that are in use are read, and count in the policy's hash. */
  private static void addBuiltinRoles(AgentSpec agent, Map<String, List<RuleSpec>> roles) {
    for (String name : agent.roles()) {
      if (BuiltinRoles.NAMES.contains(name)) {
        roles.computeIfAbsent(name, BuiltinRoles::rules);
      } else if (name.startsWith(RuleSpec.BUILTIN)) {
        throw agent
            .origin()
            .error(
                "'%s' has the unknown role '%s'; the shipped roles are %s"
                    .formatted(agent.id(), name, String.join(", ", BuiltinRoles.NAMES)));
      }
    }
  }

  private static TaskSpec task(String name, YamlNode task) {
    task.allowOnly("required_caps", "otherwise");
    List<RuleSpec> caps =
        task.require("required_caps").list().stream().map(cap -> rule(Verdict.ALLOW, cap)).toList();
    for (RuleSpec cap : caps) {
      if (cap.exempt()) {
        throw cap.origin().error("a task only narrows; put 'after_untrusted' on the agent's rule");
      }
    }
    return new TaskSpec(name, caps, asksOtherwise(task));
  }

  private static boolean asksOtherwise(YamlNode holder) {
    YamlNode otherwise = holder.find("otherwise").orElse(null);
    if (otherwise != null && !otherwise.text().matches("(?i)block|ask")) {
      throw otherwise.origin().error("'otherwise' must be block or ask");
    }
    return otherwise != null && otherwise.text().equalsIgnoreCase("ask");
  }

  private static AgentSpec agent(String id, YamlNode agent) {
    agent.allowOnly(
        "roles",
        "allow",
        "ask",
        "deny",
        "otherwise",
        "contract",
        "mode",
        "approve_in_client",
        "after_untrusted");
    YamlNode contract = agent.find("contract").orElse(null);
    if (contract != null && !contract.text().equalsIgnoreCase("strict")) {
      throw contract.origin().error("'contract' must be 'strict', or left out");
    }
    return new AgentSpec(
        id,
        agent.texts("roles"),
        rules(agent),
        contract != null,
        isObserved(agent),
        asksOtherwise(agent),
        agent
            .find("after_untrusted")
            .map(it -> it.oneOf(List.of(Verdict.values()), Verdict::code))
            .orElse(Verdict.ALLOW),
        agent.origin());
  }

  static boolean isObserved(YamlNode agent) {
    YamlNode mode = agent.find("mode").orElse(null);
    if (mode != null && !mode.text().matches("(?i)observe|enforce")) {
      throw mode.origin().error("'mode' must be observe or enforce");
    }
    return mode != null && mode.text().equalsIgnoreCase("observe");
  }

  static List<RuleSpec> rules(YamlNode holder) {
    List<RuleSpec> rules = new ArrayList<>();
    holder.list("allow").forEach(rule -> rules.add(rule(Verdict.ALLOW, rule)));
    holder.list("ask").forEach(rule -> rules.add(rule(Verdict.ASK, rule)));
    holder.list("deny").forEach(rule -> rules.add(rule(Verdict.DENY, rule)));
    return rules;
  }

  private static RuleSpec rule(Verdict verdict, YamlNode rule) {
    if (!rule.isMap()) {
      return RuleSpec.of(verdict, rule.textWithNoGap(), rule.origin());
    }
    rule.allowOnly(
        "cap",
        "except",
        "expires_at",
        "environments",
        "when",
        "limit",
        "approvers",
        "after_untrusted");
    return new RuleSpec(
        verdict,
        rule.require("cap").textWithNoGap(),
        rule.list("except").stream().map(YamlNode::textWithNoGap).toList(),
        rule.find("expires_at").map(YamlNode::instant).orElse(null),
        environments(rule),
        rule.find("when").map(YamlNode::text).orElse(null),
        rule.find("limit").map(PolicyReader::limits).orElse(List.of()),
        rule.find("approvers").map(PolicyReader::approvers).orElse(List.of()),
        rule.find("after_untrusted")
            .map(it -> it.oneOf(List.of(Verdict.ALLOW), Verdict::code))
            .isPresent(),
        rule.origin());
  }

  private static List<String> approvers(YamlNode list) {
    List<String> groups = list.names().stream().map(YamlNode::text).toList();
    if (groups.isEmpty()
        || groups.stream().anyMatch(group -> group.isBlank() || group.contains("*"))) {
      throw list.origin()
          .error(
              "'approvers' names whole groups, like [finance]; leave it out to let any approver answer");
    }
    return groups;
  }

  private static List<Limit> limits(YamlNode limits) {
    List<YamlNode> items = limits.isMap() ? List.of(limits) : limits.list();
    if (items.isEmpty()) {
      throw limits
          .origin()
          .error("'limit' is empty; write one like '20 per day', or remove the key");
    }
    return items.stream().map(PolicyReader::limit).toList();
  }

  private static Limit limit(YamlNode limit) {
    if (!limit.isMap()) {
      return Limit.parse(limit.text(), limit.origin());
    }
    limit.allowOnly("max", "sum", "per", "each");
    return Limit.of(
        limit.require("max").text(),
        limit.find("sum").map(YamlNode::text).orElse(null),
        limit.require("per").text(),
        limit.find("each").map(YamlNode::text).orElse(null),
        limit.origin());
  }

  // An empty list reads as "nowhere" but would hold everywhere, so it is refused.
  private static List<String> environments(YamlNode rule) {
    List<String> environments = rule.texts("environments");
    if (environments.isEmpty() && rule.find("environments").isPresent()) {
      throw rule.require("environments")
          .origin()
          .error("'environments' is empty; name one, or remove the key to mean all of them");
    }
    return environments;
  }
}
