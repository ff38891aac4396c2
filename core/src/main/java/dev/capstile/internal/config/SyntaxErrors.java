package dev.capstile.internal.config;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.source.InvalidConfiguration;
import java.util.Optional;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/** Puts the parser's complaints in a user's words. Its own quote the line, secrets included. */
final class SyntaxErrors {
  static final String UNQUOTED_STAR =
      "YAML reads an unquoted * as an alias, so put the whole value in quotes, as in \"* on *\"";
  static final String UNQUOTED_BANG =
      "YAML reads an unquoted ! as a tag, so put the whole value in quotes, as in \"!has(args.a)\"";

  private SyntaxErrors() {}

  static InvalidConfiguration explain(
      MarkedYamlEngineException e, String text, YamlDocument document) {
    String context = requireNonNullElse(e.getContext(), "");
    String problem = requireNonNullElse(e.getProblem(), "");
    int found = lineOf(e.getProblemMark());
    // What was left open is noticed lines later; the mistake is where it began.
    int began =
        context.matches(".*(quoted scalar|simple key|flow (seq|map)).*")
            ? lineOf(e.getContextMark())
            : 0;
    if (lineAt(text, found).matches("[ -]*\t.*") || problem.contains("TAB")) {
      return document.at(found).error("a tab is used here; YAML is indented with spaces only");
    }
    int blamed = began == 0 ? found : began;
    // With no ordinary space after its colon, a line runs on into the next, which gets the blame.
    for (int line : new int[] {blamed, blamed - 1}) {
      if (lineAt(text, line).contains(":\u00A0")) {
        return document
            .at(line)
            .error("a no-break space follows the colon; type an ordinary space");
      }
    }
    return document.at(blamed).error(cause(context, problem, lineAt(text, blamed)));
  }

  private static String cause(String context, String problem, String line) {
    if (line.startsWith("```")) {
      return "this line is a Markdown fence; remove it and the one that closes it";
    }
    if (context.contains("alias")) {
      return UNQUOTED_STAR;
    }
    if (context.contains("tag") || line.matches("[ -]*(\\w+: +)?!.*")) {
      return UNQUOTED_BANG;
    }
    if (problem.contains("escape")) {
      return "a backslash in double quotes starts an escape; use single quotes, or write \\\\";
    }
    if (context.contains("quoted scalar")) {
      return "a quote opens here and is never closed";
    }
    if (context.contains("simple key")) {
      return "expected 'key: value', with a space after the colon, or '- item'";
    }
    if (context.contains("flow")) {
      return "a [ or { is not closed, or a comma is missing; between brackets, quote each value"
          + " that holds a bracket, a brace or ${VAR}";
    }
    if (problem.contains("cannot start any token")
        || context.matches(".*(anchor|block scalar|directive).*")) {
      return "a value that starts with one of @ ` % & | > must be put in quotes";
    }
    if (problem.contains("mapping values")) {
      return "a ': ' is out of place; check the indentation, the space after the colon on the line"
          + " above, and that a value which holds ': ' is in quotes";
    }
    return "this line does not fit those above it; check its indentation, and that any quotes"
        + " enclose the whole value";
  }

  private static String lineAt(String text, int number) {
    return text.lines().skip(Math.max(0, number - 1)).findFirst().orElse("");
  }

  private static int lineOf(Optional<Mark> mark) {
    return mark.map(at -> at.getLine() + 1).orElse(0);
  }
}
