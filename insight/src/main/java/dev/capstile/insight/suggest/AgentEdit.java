package dev.capstile.insight.suggest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.capstile.internal.config.ConfigurationFile;
import dev.capstile.internal.config.YamlLine;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.config.YamlScalars;
import dev.capstile.internal.rules.AgentSpec;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes the advice for one agent into a draft. No role is ever changed: others may hold it. */
final class AgentEdit {
  private static final String OBSERVED = " # OBSERVED: no rule allowed this";
  private static final String SECRETS = " # SECRETS: an observed pattern could reach these";
  private static final Pattern ALIAS = Pattern.compile("\\*([\\w-]+)");
  private static final Pattern ANCHOR = Pattern.compile("&([\\w-]+)");

  private final ConfigurationFile original;
  private final PolicySpec policy;
  private final AgentSpec agent;
  private final YamlNode node;

  AgentEdit(ConfigurationFile original, Policy policy, String agentId) {
    this.original = original;
    this.policy = policy.spec();
    this.agent = requireNonNull(policy.agent(agentId));
    this.node = original.root().require("agents").require(agentId);
  }

  /** The agent's allows, its roles' too, whose capability is written with a variable. */
  Set<RuleSpec> withVariables() {
    Map<RuleSpec, YamlNode> allows = allows(node, agent.rules());
    agent.roles().forEach(role -> allows.putAll(allowsOf(role)));
    allows
        .values()
        .removeIf(rule -> !YamlLine.of(rule.isMap() ? rule.require("cap") : rule).contains("${"));
    return allows.keySet();
  }

  /** Writes the advice for some agents. Each step is taken for all of them at once. */
  static void apply(Map<AgentEdit, AgentAdvice> edits, PolicySpec policy, ConfigEditor draft) {
    resolveAliases(edits.keySet(), policy, draft);
    for (String key : List.of("allow", "ask", "deny", "roles")) {
      List<ConfigEditor.ListEdit> lists = new ArrayList<>();
      edits.forEach((edit, advice) -> lists.add(edit.listEdit(key, advice)));
      draft.editLists(lists);
    }
    List<List<String>> removed = new ArrayList<>();
    Map<List<String>, String> remarks = new HashMap<>();
    edits.forEach(
        (edit, advice) -> {
          if (edit.leavesAllRoles(advice)) {
            removed.add(edit.path("roles"));
          }
          if (edit.agent.observed()) {
            removed.add(edit.path("mode"));
          }
          remarks.put(pathOf(edit.agent), "learnt from " + advice.history());
        });
    draft.remove(removed);
    draft.remark("capstile suggest: ", remarks);
  }

  private ConfigEditor.ListEdit listEdit(String key, AgentAdvice advice) {
    Map<Integer, List<String>> replaced = new HashMap<>();
    List<String> added = new ArrayList<>();
    List<String> left = rolesLeft(advice);
    if (key.equals("allow")) {
      List<YamlNode> own = node.list(key);
      for (int i = 0; i < own.size(); i++) {
        if (advice.narrowed().containsKey(agent.rules().get(i))) {
          replaced.put(i, items(advice, agent.rules().get(i), own.get(i)));
        }
      }
      for (String role : left) {
        allowsOf(role)
            .forEach(
                (rule, written) ->
                    items(advice, rule, written).forEach(item -> added.add(item + from(role))));
      }
      advice.observed().forEach(cap -> added.add(YamlScalars.quoted(cap) + OBSERVED));
    } else if (!key.equals("roles")) {
      for (String role : left) {
        role(role).list(key).forEach(rule -> added.add(YamlLine.of(rule) + from(role)));
      }
      if (key.equals("deny")) {
        advice.denies().forEach(deny -> added.add(deny + SECRETS));
      }
    } else if (!leavesAllRoles(advice)) {
      IntStream.range(0, agent.roles().size())
          .filter(i -> left.contains(agent.roles().get(i)))
          .forEach(i -> replaced.put(i, List.of()));
    }
    return new ConfigEditor.ListEdit(path(key), replaced, added);
  }

  /** The agent leaves a role that gives too much, and takes along all that still holds of it. */
  private List<String> rolesLeft(AgentAdvice advice) {
    return agent.roles().stream()
        .distinct()
        .filter(role -> allowsOf(role).keySet().stream().anyMatch(advice.narrowed()::containsKey))
        .toList();
  }

  private boolean leavesAllRoles(AgentAdvice advice) {
    return !agent.roles().isEmpty() && rolesLeft(advice).containsAll(agent.roles());
  }

  /** Another agent may refer to a part of an edited one, and must keep what that says today. */
  private static void resolveAliases(Set<AgentEdit> edits, PolicySpec policy, ConfigEditor draft) {
    List<String> edited = draft.textsOf(edits.stream().map(edit -> pathOf(edit.agent)).toList());
    if (Collections.disjoint(
        names(ANCHOR, String.join("\n", edited)), names(ALIAS, draft.file().text()))) {
      return;
    }
    List<List<String>> paths = policy.agents().stream().map(AgentEdit::pathOf).toList();
    List<String> texts = draft.textsOf(paths);
    Set<String> anchors = names(ANCHOR, String.join("\n", texts));
    draft.flatten(
        IntStream.range(0, paths.size())
            .filter(i -> !Collections.disjoint(anchors, names(ALIAS, texts.get(i))))
            .mapToObj(paths::get)
            .toList());
  }

  private static Set<String> names(Pattern kind, String text) {
    return kind.matcher(text).results().map(found -> found.group(1)).collect(toSet());
  }

  private static List<String> pathOf(AgentSpec agent) {
    return List.of("agents", agent.id());
  }

  /** The rules that replace one, each with its options as they were written. */
  private static List<String> items(AgentAdvice advice, RuleSpec rule, YamlNode written) {
    List<String> caps = advice.narrowed().get(rule);
    if (caps == null) {
      return List.of(YamlLine.of(written));
    }
    String terms =
        !written.isMap()
            ? ""
            : written.entries().entrySet().stream()
                .filter(term -> !term.getKey().equals("cap"))
                .map(term -> ", " + YamlLine.under(term.getKey(), term.getValue()))
                .collect(joining());
    return caps.stream()
        .map(YamlScalars::quoted)
        .map(cap -> terms.isEmpty() ? cap : "{cap: " + cap + terms + "}")
        .toList();
  }

  private Map<RuleSpec, YamlNode> allowsOf(String role) {
    return role.startsWith(RuleSpec.BUILTIN)
        ? Map.of()
        : allows(role(role), requireNonNull(policy.roles().get(role)));
  }

  /** A holder's rules begin with its allows, in the file's order. */
  private static Map<RuleSpec, YamlNode> allows(YamlNode holder, List<RuleSpec> rules) {
    Map<RuleSpec, YamlNode> allows = new LinkedHashMap<>();
    List<YamlNode> written = holder.list("allow");
    IntStream.range(0, written.size()).forEach(i -> allows.put(rules.get(i), written.get(i)));
    return allows;
  }

  private YamlNode role(String name) {
    return original.root().require("roles").require(name);
  }

  private static String from(String role) {
    return " # from the role " + YamlScalars.key(role);
  }

  private List<String> path(String key) {
    return List.of("agents", agent.id(), key);
  }
}
