package dev.capstile.app.init;

import dev.capstile.app.client.ClientFiles;
import dev.capstile.internal.config.TextFiles;
import dev.capstile.internal.rules.Verdict;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads each {@code prefix_rule} in Codex's rules files. */
record CodexRules(PermissionRules rules, ClientFiles files) {
  private static final String STRING = "\"(?:\\\\.|[^\"\\\\])*+\"|'(?:\\\\.|[^'\\\\])*+'";
  private static final Pattern STRING_OR_COMMENT = Pattern.compile("(" + STRING + ")|#.*");
  private static final Pattern RULE =
      Pattern.compile("prefix_rule\\s*\\(((?:" + STRING + "|[^)])*+)\\)");
  private static final Pattern PATTERN =
      Pattern.compile("pattern\\s*=\\s*(\\[(?:" + STRING + "|\\[[^\\]]*+]|[^\\]])*+])");
  private static final Pattern DECISION = Pattern.compile("decision\\s*=\\s*[\"'](\\w+)");
  private static final JsonMapper LISTS =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  void read() {
    for (boolean user : List.of(true, false)) {
      for (Path file : PermissionRules.filesIn(files.folder(user).resolve("rules"), ".rules")) {
        String text = TextFiles.read(file, new Origin(file.toString(), 0), "the file");
        RULE.matcher(STRING_OR_COMMENT.matcher(text).replaceAll("$1"))
            .results()
            .forEach(rule -> add(rule.group(1)));
      }
    }
  }

  private void add(String arguments) {
    Matcher decision = DECISION.matcher(arguments);
    Verdict verdict =
        switch (decision.find()
            ? decision.group(1)
            : arguments.contains("decision") ? "" : "allow") {
          case "allow" -> Verdict.ALLOW;
          case "forbidden" -> Verdict.DENY;
          default -> Verdict.ASK;
        };
    Matcher pattern = PATTERN.matcher(arguments);
    String written = pattern.find() ? pattern.group(1) : arguments;
    rules.add(verdict, written.replaceAll("\\s+", " "), caps(verdict, written));
  }

  /** An item that is a list stands for any one of its words. */
  private static List<String> caps(Verdict verdict, String pattern) {
    List<List<String>> commands = List.of(List.of());
    try {
      for (JsonNode item : LISTS.readTree(pattern)) {
        List<JsonNode> choices = item.isArray() ? item.valueStream().toList() : List.of(item);
        commands =
            commands.stream()
                .flatMap(start -> choices.stream().map(word -> append(start, word.asString(""))))
                .toList();
      }
    } catch (JacksonException notLiteral) {
      return List.of();
    }
    List<String> caps =
        commands.stream()
            .flatMap(words -> PermissionRules.command(verdict, words, true).stream())
            .toList();
    // To Codex a star is a plain character, and in a rule here it would be a wildcard.
    return caps.size() == commands.size() && !pattern.contains("*") ? caps : List.of();
  }

  private static List<String> append(List<String> words, String word) {
    return Stream.concat(words.stream(), Stream.of(word)).toList();
  }
}
