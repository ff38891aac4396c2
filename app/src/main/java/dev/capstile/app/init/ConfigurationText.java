package dev.capstile.app.init;

import static java.util.stream.Collectors.joining;

import dev.capstile.gateway.upstream.profile.KnownServer;
import dev.capstile.insight.suggest.SecretFiles;
import dev.capstile.internal.config.YamlScalars;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Writes a new configuration. A YAML library would not keep its comments, which are half of it. */
final class ConfigurationText {
  private static final String EXAMPLE_SERVER =
      """
        # fs:
        #   command: npx
        #   args: [-y, "@modelcontextprotocol/server-filesystem", .]
        #   profile: filesystem
      """;

  private static final String ENFORCED =
      "# A call that no rule allows is blocked. Take the # off what you want, and narrow it.";
  private static final String OBSERVED =
      "mode: observe # A call that no rule allows is RUN, until `capstile suggest` writes the rules.";

  private static final Pattern PLAIN = Pattern.compile("(?!(?i)null$)-{0,2}[\\w./][\\w./-]*");
  private static final Pattern PLAIN_RULE =
      Pattern.compile("[\\w.*-]+( on \\w+:[\\w./*:-]*[\\w*])?");

  private ConfigurationText() {}

  static String of(String agent, Collection<ImportedServer> servers, boolean observe) {
    String entries = servers.isEmpty() ? EXAMPLE_SERVER : entries(servers);
    List<String> rules =
        servers.isEmpty()
            ? KnownServer.FILESYSTEM.suggestions(List.of())
            : servers.stream().flatMap(server -> server.suggestions().stream()).distinct().toList();
    String suggestions =
        rules.stream().map(rule -> "      # - " + scalar(rule, PLAIN_RULE)).collect(joining("\n"));
    return """
      # yaml-language-server: $schema=./%s
      # Which tools stand behind the gate, and who may call them. Paths are relative to this file.
      # `capstile check` finds mistakes, and a running gate applies an edit at once.
      version: 1

      # ${NAME} is the environment variable, or else the file .capstile/secrets/NAME.
      servers:
      %s
      # Files that usually hold secrets are blocked for every agent, whatever the other rules say.
      deny:
      %s
      agents:
        %s:
          %s
          # Once it has read a stranger's text, a call that goes where you did not say waits for you.
          after_untrusted: ask
          allow:
      %s
          # These wait for `capstile approve`.
          ask:
            # - fs.write on file:**/package.json
          # These are blocked, whatever the other rules say.
          deny:
            # - fs.write on file:./deploy/**
      """
        .formatted(
            NewFiles.SCHEMA,
            entries,
            SecretFiles.denies().stream().map(deny -> "  - " + deny + "\n").collect(joining()),
            agent,
            observe ? OBSERVED : ENFORCED,
            suggestions);
  }

  /** The servers as they stand under {@code servers:}. */
  static String entries(Collection<ImportedServer> servers) {
    return servers.stream()
        .map(server -> entry("  ", server.name(), server.keys()))
        .collect(joining());
  }

  private static String entry(String indent, Object key, Object value) {
    String start = indent + scalar(key, PLAIN) + ":";
    return switch (value) {
      case Map<?, ?> map ->
          map.entrySet().stream()
              .map(each -> entry(indent + "  ", each.getKey(), each.getValue()))
              .collect(joining("", start + "\n", ""));
      case JsonNode data -> start + " " + YamlScalars.data(data) + "\n";
      case List<?> list ->
          list.stream()
              .map(item -> scalar(item, PLAIN))
              .collect(joining(", ", start + " [", "]\n"));
      default -> start + " " + scalar(value, PLAIN) + "\n";
    };
  }

  private static String scalar(Object value, Pattern plain) {
    String text = value.toString();
    return plain.matcher(text).matches() ? text : YamlScalars.quoted(text);
  }
}
