package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.shell.Statement.Assignment;
import dev.capstile.internal.scope.shell.Statement.Branches;
import dev.capstile.internal.scope.shell.Statement.Conditional;
import dev.capstile.internal.scope.shell.Statement.Negation;
import dev.capstile.internal.scope.shell.Statement.Opaque;
import dev.capstile.internal.scope.shell.Statement.Piped;
import dev.capstile.internal.scope.shell.Statement.Prepared;
import dev.capstile.internal.scope.shell.Statement.Sequence;
import dev.capstile.internal.scope.shell.Statement.Subshell;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Bash's grammar of lists, pipelines and compound commands, by recursive descent. */
final class LineParser {
  private static final Set<String> LIST_ENDS =
      Set.of("then", "elif", "else", "fi", "do", "done", "esac", "}");
  private static final Set<String> NOT_READ = Set.of("coproc", "select", "in", "]]", "!");

  private final Cursor in;
  private final boolean bash;
  private final List<Heredoc> heredocs = new ArrayList<>();
  private boolean inSubstitution;

  /**
   * Parses at a cursor.
   *
   * @param bash false for a line of {@code sh}, to which bash's own syntax means something else
   */
  LineParser(Cursor in, boolean bash) {
    this.in = in;
    this.bash = bash;
  }

  Statement wholeLine() {
    Statement line = list();
    UnreadableLine.unless(in.peek() == Cursor.END);
    return line;
  }

  /** Reads the commands of a substitution, and its closing parenthesis. */
  Statement substitution() {
    inSubstitution = true;
    Statement commands = list();
    in.expect(")");
    UnreadableLine.unless(heredocs.isEmpty());
    return commands;
  }

  private Statement list() {
    in.enter();
    List<Statement> steps = new ArrayList<>();
    for (skipLines(); !atListEnd(); skipLines()) {
      Statement step = andOr();
      boolean background = in.take("&");
      steps.add(background ? new Subshell(step) : step);
      if (!background && !atListEnd() && in.peek() != '\n') {
        in.expect(";");
      }
    }
    in.leave();
    return new Sequence(steps);
  }

  private boolean atListEnd() {
    return in.peek() == Cursor.END
        || in.peek() == ')'
        || in.sees(";;")
        || in.sees(";&")
        || LIST_ENDS.contains(in.token());
  }

  private Statement andOr() {
    List<Statement> steps = new ArrayList<>(List.of(pipeline()));
    for (boolean and = in.take("&&"); and || in.take("||"); and = in.take("&&")) {
      skipLines();
      steps.add(new Conditional(and, pipeline()));
    }
    return new Sequence(steps);
  }

  private Statement pipeline() {
    boolean negated = false;
    while (in.token().equals("!") || (bash && in.token().equals("time"))) {
      if (keyword("!")) {
        negated = !negated;
      } else if (keyword("time")) {
        keyword("-p");
        keyword("--");
      }
    }
    List<Statement> stages = new ArrayList<>(List.of(command()));
    while (!in.sees("||") && (in.take("|&") || in.take("|"))) {
      skipLines();
      stages.add(new Piped(command()));
    }
    Statement pipeline =
        stages.size() == 1
            ? stages.getFirst()
            : new Sequence(stages.stream().<Statement>map(Subshell::new).toList());
    return negated ? new Negation(pipeline) : pipeline;
  }

  private Statement command() {
    UnreadableLine.unless(!atListEnd() && !NOT_READ.contains(in.token()));
    var parts = new CommandParser(in, bash, heredocs);
    if (keyword("function")) {
      parts.words();
      in.skipBlanks();
      return function();
    }
    Statement body = compound(parts);
    if (body == null) {
      body = parts.simpleCommand();
      if (in.peek() == '(') {
        return function();
      }
    } else {
      do {
        in.skipBlanks();
      } while (parts.redirection());
    }
    return new Prepared(parts.effects, body);
  }

  /** Null if no compound command comes next. */
  private @Nullable Statement compound(CommandParser parts) {
    if (in.take("((")) {
      parts.arithmetic();
      return new Sequence(List.of());
    }
    if (in.take("(")) {
      Statement body = list();
      in.expect(")");
      return new Subshell(body);
    }
    if (keyword("[[")) {
      parts.test();
      return new Sequence(List.of());
    }
    if (keyword("{")) {
      return listUntil("}");
    }
    if (keyword("while") || keyword("until")) {
      return new Branches(List.of(listUntil("do"), listUntil("done")), true);
    }
    if (keyword("for")) {
      return forLoop(parts);
    }
    if (keyword("if")) {
      return ifClause();
    }
    return keyword("case") ? caseClause(parts) : null;
  }

  private Statement ifClause() {
    List<Statement> branches = new ArrayList<>();
    do {
      branches.add(listUntil("then"));
      branches.add(list());
    } while (keyword("elif"));
    if (keyword("else")) {
      branches.add(list());
    }
    UnreadableLine.unless(keyword("fi"));
    return new Branches(branches, false);
  }

  private Statement forLoop(CommandParser parts) {
    if (in.take("((")) {
      parts.arithmetic();
    } else {
      String name = in.token();
      UnreadableLine.unless(LineVariables.isName(name) && keyword(name));
      skipLines();
      List<Word> values = new ArrayList<>();
      if (keyword("in")) {
        for (; WordReader.startsWord(in); in.skipBlanks()) {
          values.addAll(parts.words());
          LineTooLarge.check(values.size(), ShellLine.MAX_WORDS, "words");
        }
      } else {
        values.add(Word.UNKNOWN);
      }
      parts.effects.add(new Assignment(name, values, false));
    }
    in.skipBlanks();
    in.take(";");
    skipLines();
    UnreadableLine.unless(keyword("do"));
    return new Branches(List.of(listUntil("done")), true);
  }

  private Statement caseClause(CommandParser parts) {
    parts.words();
    skipLines();
    UnreadableLine.unless(keyword("in"));
    List<Statement> branches = new ArrayList<>();
    for (skipLines(); !keyword("esac"); skipLines()) {
      in.take("(");
      do {
        in.skipBlanks();
        parts.words();
        in.skipBlanks();
      } while (in.take("|"));
      in.expect(")");
      branches.add(list());
      UnreadableLine.unless(
          in.take(";;&") || in.take(";;") || in.take(";&") || in.token().equals("esac"));
    }
    return new Branches(branches, false);
  }

  /** A function can take the name of any program, so no rule on a name holds after it. */
  private Statement function() {
    if (in.take("(")) {
      in.skipBlanks();
      in.expect(")");
    }
    skipLines();
    in.enter();
    Statement body = command();
    in.leave();
    return new Sequence(List.of(new Opaque(), new Branches(List.of(body), true)));
  }

  private Statement listUntil(String end) {
    Statement list = list();
    UnreadableLine.unless(keyword(end));
    return list;
  }

  private boolean keyword(String word) {
    boolean found = in.token().equals(word) && in.take(word);
    if (found) {
      in.skipBlanks();
    }
    return found;
  }

  /** Moves past blanks, comments and line breaks, and the text of each heredoc that waits. */
  private void skipLines() {
    for (in.skipBlanks(); in.take("\n"); in.skipBlanks()) {
      heredocs.forEach(heredoc -> heredoc.finish(in, bash, inSubstitution));
      heredocs.clear();
    }
  }
}
