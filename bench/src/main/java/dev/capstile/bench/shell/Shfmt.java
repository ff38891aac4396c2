package dev.capstile.bench.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/**
 * What shfmt, a parser that shares nothing with ours, finds in a line.
 *
 * @param commands the words of each simple command, with {@link #UNKNOWN} for one that expands
 * @param redirections the file of each redirection
 */
record Shfmt(List<List<String>> commands, List<String> redirections) {
  static final String UNKNOWN = "\0";

  private static final Set<String> WRAPPERS = Set.of("xargs", "env", "timeout", "nice", "sudo");

  /** Empty if shfmt takes the line for invalid. Nothing of the line is run. */
  static Optional<Shfmt> read(String line) throws IOException {
    Process process =
        new ProcessBuilder("shfmt", "--to-json", "-ln", "bash")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (OutputStream in = process.getOutputStream()) {
      in.write(line.getBytes(UTF_8));
    }
    byte[] tree = process.getInputStream().readAllBytes();
    if (process.onExit().join().exitValue() != 0) {
      return Optional.empty();
    }
    var found = new Shfmt(new ArrayList<>(), new ArrayList<>());
    found.collect(Json.MAPPER.readTree(tree), line.getBytes(UTF_8));
    return Optional.of(found);
  }

  /** The name of each program, with those that {@code find -exec} and a few wrappers start. */
  Set<String> programs() {
    Set<String> programs = new TreeSet<>();
    for (List<String> words : commands) {
      boolean comesNext = true;
      for (String word : words) {
        if (comesNext && !word.matches("-.*|\\d+|\\{}|\\w+=.*")) {
          programs.add(withoutSystemFolder(word));
          comesNext = WRAPPERS.contains(word);
        }
        comesNext |= words.getFirst().equals("find") && word.equals("-exec");
      }
    }
    return programs;
  }

  static String withoutSystemFolder(String program) {
    return program.replaceFirst("^(/usr(/local)?)?/bin/", "");
  }

  private void collect(JsonNode node, byte[] line) {
    if (node.path("Type").asString("").equals("CallExpr") && !node.path("Args").isEmpty()) {
      commands.add(node.path("Args").valueStream().map(Shfmt::text).toList());
    }
    for (JsonNode redirection : node.path("Redirs")) {
      int start = redirection.at("/OpPos/Offset").asInt(0);
      String operator =
          new String(line, start, redirection.at("/Word/Pos/Offset").asInt() - start, UTF_8);
      boolean toProcess = redirection.at("/Word/Parts/0/Type").asString("").equals("ProcSubst");
      if (!toProcess && !operator.matches("(?s)<<.*|[<>]&.*")) {
        redirections.add(text(redirection.path("Word")));
      }
    }
    node.forEach(child -> collect(child, line));
  }

  private static String text(JsonNode word) {
    String text = parts(word, false);
    return text.contains(UNKNOWN) ? UNKNOWN : text;
  }

  private static String parts(JsonNode word, boolean quoted) {
    var text = new StringBuilder();
    for (JsonNode part : word.path("Parts")) {
      String value = part.path("Value").asString("");
      text.append(
          switch (part.path("Type").asString()) {
            case "Lit" -> literal(value, quoted);
            case "SglQuoted" -> part.path("Dollar").asBoolean(false) ? UNKNOWN : value;
            case "DblQuoted" -> parts(part, true);
            default -> UNKNOWN;
          });
    }
    return text.toString();
  }

  private static String literal(String value, boolean quoted) {
    if (quoted) {
      return value.replaceAll("\\\\([$`\"\\\\])", "$1");
    }
    boolean expands =
        value.replaceAll("\\\\.", "").matches("(?s).*(?:[*?]|\\[.|\\{.*[,.]).*|~\\w.*");
    return expands ? UNKNOWN : value.replaceAll("\\\\(.)", "$1");
  }
}
