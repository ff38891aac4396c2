package dev.capstile.internal.config;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.capstile.internal.rules.PolicySpec;
import dev.capstile.internal.rules.RuleSpec;
import dev.capstile.internal.rules.condition.Condition;
import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.Spelling;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Refuses the name of an argument that is plainly misspelt. No call would ever have it, so a {@code
 * refuse} would refuse nothing and a {@code dedupe} would take all calls for the same one.
 */
public final class MisspeltArguments {
  private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\{)\\{\\+?([\\p{L}_][\\w-]*)");

  /** Shorter names that differ by a letter are often both meant, as cc and bcc are. */
  private static final int LONG_NAME = 5;

  private static final List<String> REQUEST_KEYS = List.of("path", "query", "body", "run", "stdin");

  private MisspeltArguments() {}

  /** The arguments that a tool's entry shows it to have, in its schema or in its placeholders. */
  public static Set<String> of(YamlNode tool) {
    Set<String> names = new HashSet<>(inSchema(tool));
    names.addAll(placeholders(tool, List.of("needs")));
    names.addAll(placeholders(tool, REQUEST_KEYS));
    return names;
  }

  private static Set<String> placeholders(YamlNode tool, List<String> keys) {
    return keys.stream()
        .flatMap(key -> tool.find(key).stream())
        .flatMap(YamlNode::scalars)
        .flatMap(text -> PLACEHOLDER.matcher(text.variables().blankedOut()).results())
        .map(found -> found.group(1))
        .collect(toCollection(TreeSet::new));
  }

  /** With {@code {order}} in a need and {@code {oder}} in the path, any order could be sent. */
  private static void checkWhatIsSent(YamlNode tool) {
    Set<String> sent = placeholders(tool, REQUEST_KEYS);
    Set<String> checked = placeholders(tool, List.of("needs"));
    for (String name : checked) {
      for (String other : sent) {
        if (!sent.contains(name)
            && !checked.contains(other)
            && !inSchema(tool).containsAll(List.of(name, other))
            && (isSameWord(name, other) || Spelling.isSlip(name, other))) {
          throw tool.require("needs")
              .origin()
              .error(
                  "the need checks {%s}, but {%s} is sent; use one name. If the tool has both, list both in its input_schema"
                      .formatted(name, other));
        }
      }
    }
  }

  /** Checks the names in a tool's placeholders, {@code record}, {@code dedupe} and conditions. */
  static void check(YamlNode tool) {
    checkWhatIsSent(tool);
    Set<String> declared = inSchema(tool);
    Stream.concat(
            tool.names("record").stream(),
            tool.find("dedupe").stream().flatMap(dedupe -> dedupe.names("by").stream()))
        .forEach(name -> checkListed(name, tool));
    tool.names("targets")
        .forEach(name -> refuseSlip(top(name.text().replace("[]", "")), declared, name.origin()));
    if (!declared.isEmpty()) {
      Stream.concat(tool.list("needs").stream(), tool.list("refuse").stream())
          .filter(YamlNode::isMap)
          .flatMap(entry -> entry.find("when").stream())
          .forEach(when -> checkCondition(when.text(), declared, when.origin()));
    }
  }

  /** Checks the conditions and limits of rules against the tools that need their capability. */
  static void check(PolicySpec policy, YamlNode root) {
    Map<String, Set<String>> declared = new HashMap<>();
    Stream<YamlNode> ofServers = children(root, "servers").flatMap(it -> children(it, "tools"));
    Stream<YamlNode> tools = Stream.concat(ofServers, children(root, "framework_tools"));
    for (YamlNode tool : tools.filter(YamlNode::isMap).toList()) {
      for (YamlNode need : tool.find("needs").stream().flatMap(YamlNode::scalars).toList()) {
        declared.merge(
            firstWord(need.variables().blankedOut()), inSchema(tool), MisspeltArguments::both);
      }
    }
    policy
        .rules()
        .forEach(rule -> check(rule, declared.getOrDefault(firstWord(rule.cap()), Set.of())));
  }

  /** A tool with no schema may take any argument, so then none is known. */
  private static Set<String> both(Set<String> a, Set<String> b) {
    return a.isEmpty() || b.isEmpty()
        ? Set.of()
        : Stream.concat(a.stream(), b.stream()).collect(toSet());
  }

  private static void check(RuleSpec rule, Set<String> declared) {
    if (rule.when() != null && !declared.isEmpty()) {
      checkCondition(rule.when(), declared, rule.origin());
    }
    rule.limits().stream()
        .flatMap(limit -> Stream.ofNullable(limit.sum()))
        .forEach(sum -> refuseSlip(top(sum.replaceFirst("^args\\.", "")), declared, rule.origin()));
  }

  private static void checkListed(YamlNode item, YamlNode tool) {
    String name = item.text();
    Set<String> known = of(tool);
    if (inSchema(tool).contains(name)) {
      return;
    }
    if (name.matches(".*[\\s{}*].*") || (name.startsWith("args.") && !known.contains("args"))) {
      throw item.origin()
          .error("list each argument by its bare name, as in [order, amount], with no args. or {}");
    }
    refuseSlip(top(name), inSchema(tool), item.origin());
    // With no schema there may be other arguments, but hardly one that differs only in case.
    known.removeIf(each -> !isSameWord(top(name), each));
    refuseSlip(top(name), known, item.origin());
  }

  private static void checkCondition(String source, Set<String> declared, Origin origin) {
    Condition.parse(source, origin).arguments().forEach(name -> refuseSlip(name, declared, origin));
  }

  private static void refuseSlip(String name, Collection<String> known, Origin origin) {
    if (known.contains(name)) {
      return;
    }
    for (String meant : known) {
      if (isSameWord(name, meant)
          || (Math.max(name.length(), meant.length()) >= LONG_NAME
              && Spelling.isNear(name, meant))) {
        throw origin.error(
            "the tool has no argument '%s'; did you mean '%s'? If it has both, list both in its input_schema"
                .formatted(name, meant));
      }
    }
  }

  private static boolean isSameWord(String a, String b) {
    return a.replaceAll("[_-]", "").equalsIgnoreCase(b.replaceAll("[_-]", ""));
  }

  private static Set<String> inSchema(YamlNode tool) {
    return tool.find("input_schema")
        .filter(YamlNode::isMap)
        .flatMap(schema -> schema.find("properties"))
        .filter(YamlNode::isMap)
        .map(properties -> properties.entries().keySet())
        .orElse(Set.of());
  }

  /** Whatever has another shape is for the reader of that section to refuse. */
  private static Stream<YamlNode> children(YamlNode parent, String key) {
    return Stream.of(parent)
        .filter(YamlNode::isMap)
        .flatMap(map -> map.find(key).stream())
        .filter(YamlNode::isMap)
        .flatMap(map -> map.entries().values().stream());
  }

  private static String top(String dottedName) {
    return dottedName.split("\\.", 2)[0];
  }

  private static String firstWord(String text) {
    return text.strip().split(" ", 2)[0];
  }
}
