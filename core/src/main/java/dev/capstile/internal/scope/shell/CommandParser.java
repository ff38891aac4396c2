package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.shell.Statement.Arithmetic;
import dev.capstile.internal.scope.shell.Statement.Assignment;
import dev.capstile.internal.scope.shell.Statement.Opaque;
import dev.capstile.internal.scope.shell.Statement.Redirection;
import dev.capstile.internal.scope.shell.Statement.SimpleCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the parts of one command that hold no other: assignments, words and redirections. */
final class CommandParser {
  private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*+)(\\+?=|\\[)");
  private static final Pattern DESCRIPTOR = Pattern.compile("\\d{0,9}|\\{\\w++}");
  private static final Set<String> NUMERIC_TESTS = Set.of("-eq", "-ne", "-lt", "-le", "-gt", "-ge");

  private final Cursor in;
  private final boolean bash;
  private final List<Heredoc> heredocs;
  private final WordReader reader;

  /** What happens before the command runs. A heredoc adds to it once its text has been read. */
  final List<Statement> effects = new ArrayList<>();

  CommandParser(Cursor in, boolean bash, List<Heredoc> heredocs) {
    this.in = in;
    this.bash = bash;
    this.heredocs = heredocs;
    this.reader = new WordReader(in, bash, effects);
  }

  SimpleCommand simpleCommand() {
    List<Word> words = new ArrayList<>();
    int start = in.position();
    boolean bothStreams = false;
    for (; ; in.skipBlanks()) {
      bothStreams |= in.sees("&>");
      if (redirection() || (words.isEmpty() && assignment())) {
        continue;
      }
      if (!WordReader.startsWord(in)) {
        UnreadableLine.unless(in.position() > start);
        return new SimpleCommand(words);
      }
      // To sh, the words after "&> file" are a command of their own.
      UnreadableLine.unless(!bothStreams);
      words.addAll(words());
      LineTooLarge.check(words.size(), ShellLine.MAX_WORDS, "words");
    }
  }

  List<Word> words() {
    int start = in.position();
    int earlier = effects.size();
    List<Word> words = reader.words();
    requireOneLineIfHeredocWaits(start, earlier);
    return words;
  }

  private Word value() {
    int start = in.position();
    int earlier = effects.size();
    Word value = reader.value();
    requireOneLineIfHeredocWaits(start, earlier);
    return value;
  }

  /**
   * Versions of bash disagree on whether a line break in a substitution starts a heredoc's text.
   */
  private void requireOneLineIfHeredocWaits(int start, int earlierEffects) {
    UnreadableLine.unless(
        heredocs.isEmpty()
            || effects.size() == earlierEffects
            || !in.rawSince(start).contains("\n"));
  }

  private boolean assignment() {
    Matcher start = ASSIGNMENT.matcher(in.token());
    if (!start.lookingAt()) {
      return false;
    }
    UnreadableLine.unless(!start.group(2).equals("["));
    in.expect(start.group());
    List<Word> values = in.take("(") ? elements() : List.of(value());
    effects.add(new Assignment(start.group(1), values, true));
    return true;
  }

  private List<Word> elements() {
    List<Word> values = new ArrayList<>();
    for (in.skipBlanks(); !in.take(")"); in.skipBlanks()) {
      if (!(heredocs.isEmpty() && in.take("\n"))) {
        UnreadableLine.unless(in.peek() != '[');
        values.addAll(words());
        LineTooLarge.check(values.size(), ShellLine.MAX_WORDS, "words");
      }
    }
    UnreadableLine.unless(!WordReader.startsWord(in));
    return values;
  }

  /** Reads a redirection, if one comes next. */
  boolean redirection() {
    String descriptor = in.token();
    if (!DESCRIPTOR.matcher(descriptor).matches()
        || in.sees(descriptor + "<(")
        || in.sees(descriptor + ">(")
        || !(in.sees(descriptor + "<") || in.sees(descriptor + ">") || in.sees("&>"))) {
      return false;
    }
    UnreadableLine.unless(!descriptor.startsWith("{"));
    in.expect(descriptor);
    if (in.take("<<<")) {
      target();
    } else if (in.take("<<")) {
      heredocs.add(Heredoc.start(in, effects));
    } else if (in.take(">&") || in.take("<&")) {
      in.skipBlanks();
      // Bash takes the dash alone, so what follows it is the next word.
      if (!in.take("-")) {
        Word target = target();
        if (!target.marked().matches("\\d++-?")) {
          // Bash expands the name of this file a second time.
          UnreadableLine.unless(target.isKnown() && target.text().matches("[\\w./-]++"));
          effects.add(new Redirection(target, true));
        }
      }
    } else if (in.take("<>")) {
      Word file = target();
      effects.addAll(List.of(new Redirection(file, false), new Redirection(file, true)));
    } else if (in.take("<")) {
      effects.add(new Redirection(target(), false));
    } else {
      UnreadableLine.unless(List.of("&>>", "&>", ">>", ">|", ">").stream().anyMatch(in::take));
      effects.add(new Redirection(target(), true));
    }
    return true;
  }

  private Word target() {
    in.skipBlanks();
    List<Word> words = words();
    return words.size() == 1 ? words.getFirst() : Word.UNKNOWN;
  }

  /** Reads to the end of {@code ((…))}. */
  void arithmetic() {
    UnreadableLine.unless(bash);
    reader.arithmetic();
  }

  /** Reads to the end of {@code [[ … ]]}. */
  void test() {
    UnreadableLine.unless(bash);
    List<Word> words = new ArrayList<>();
    List<String> sources = new ArrayList<>();
    int open = 0;
    for (in.skipBlanks(); !in.token().equals("]]"); in.skipBlanks()) {
      int start = in.position();
      if (WordReader.startsWord(in)) {
        words.add(value());
        sources.add(in.rawSince(start).replace("\"", ""));
      } else {
        char operator = in.next();
        open += operator == '(' ? 1 : operator == ')' ? -1 : 0;
        // Within a regular expression, # starts no comment.
        UnreadableLine.unless("&|()<>".indexOf(operator) >= 0 && open >= 0 && in.peek() != '#');
      }
    }
    in.expect("]]");
    UnreadableLine.unless(open == 0);
    List<String> texts = Word.texts(words);
    for (int i = 0; i + 1 < texts.size(); i++) {
      if (i > 0 && NUMERIC_TESTS.contains(texts.get(i))) {
        effects.add(new Arithmetic(sources.get(i - 1) + " " + sources.get(i + 1)));
      } else if (texts.get(i).equals("-v") && !LineVariables.isName(texts.get(i + 1))) {
        effects.add(new Opaque());
      }
    }
  }
}
