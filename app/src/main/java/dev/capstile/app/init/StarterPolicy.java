package dev.capstile.app.init;

import static java.util.stream.Collectors.joining;

import dev.capstile.internal.config.YamlScalars;
import dev.capstile.internal.rules.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Spells the configuration that {@code init --for} writes. */
final class StarterPolicy {
  /** Claude Code keeps its plans and long results outside the project. */
  private static final List<String> FOR_CLAUDE_CODE =
      List.of(
          "fs.* on file:~/.claude/plans/**",
          "fs.read on file:~/.claude/projects/*/*/tool-results/**");

  private StarterPolicy() {}

  static String text(
      String agent, Collection<ImportedServer> servers, PermissionRules rules, boolean observe) {
    List<String> allow = new ArrayList<>(agent.equals("claude-code") ? FOR_CLAUDE_CODE : List.of());
    allow.addAll(rules.of(Verdict.ALLOW));
    return """
        # yaml-language-server: $schema=./%s
        # What %s may do. An edit applies to the next call, and `capstile check` finds mistakes.
        version: 1
        %s
        agents:
          %2$s:
            # `capstile roles` prints these. A deny beats an ask, and an ask beats an allow.
            roles:
              - builtin:coding # read, edit, build, test, use git; ask before a push or a publish
              - builtin:no-secrets # never read keys or .env
              - builtin:toolchains # for `capstile run`: compilers, caches and package registries
              - builtin:%2$s # for `capstile run`: the model's host
            %s
            # After a web page or an issue, a push, a post or a fetch of an unknown address asks.
            after_untrusted: ask
            allow:
        %s
            ask:
        %s
            deny:
        %s
        """
        .formatted(
            NewFiles.SCHEMA,
            agent,
            servers.isEmpty() ? "" : "\nservers:\n" + ConfigurationText.entries(servers),
            observe
                ? "mode: observe # A call that no rule allows is RUN, until `capstile suggest` writes the rules."
                : "otherwise: ask # A call that no rule matches goes to a person.",
            items(allow, "web.open on url:https://docs.python.org/**"),
            items(rules.of(Verdict.ASK), "fs.write on file:**/package.json"),
            items(rules.of(Verdict.DENY), "shell.run on command:git push --force"));
  }

  /** A rule as an item of a YAML list, without the dash. */
  static String scalar(String rule) {
    String literal = YamlScalars.literal(rule);
    return literal.matches("\\w([\\w.*/~{},@=+ -]|:(?! ))*[\\w*}]")
        ? literal
        : YamlScalars.quoted(literal);
  }

  private static String items(List<String> rules, String example) {
    return Stream.concat(
            rules.stream().map(rule -> "- " + scalar(rule)), Stream.of("# - " + example))
        .map(item -> "      " + item)
        .collect(joining("\n"));
  }
}
