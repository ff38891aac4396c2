package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.shell.FileFinder.Use;
import dev.capstile.internal.scope.shell.LinePart.Certainty;
import dev.capstile.internal.scope.shell.LinePart.Runs;
import dev.capstile.internal.scope.shell.Statement.Arithmetic;
import dev.capstile.internal.scope.shell.Statement.Assignment;
import dev.capstile.internal.scope.shell.Statement.Branches;
import dev.capstile.internal.scope.shell.Statement.Conditional;
import dev.capstile.internal.scope.shell.Statement.Negation;
import dev.capstile.internal.scope.shell.Statement.Opaque;
import dev.capstile.internal.scope.shell.Statement.Piped;
import dev.capstile.internal.scope.shell.Statement.Prepared;
import dev.capstile.internal.scope.shell.Statement.Redirection;
import dev.capstile.internal.scope.shell.Statement.Sequence;
import dev.capstile.internal.scope.shell.Statement.SimpleCommand;
import dev.capstile.internal.scope.shell.Statement.Subshell;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Goes through one line as the shell would, keeps track of its folder, and lists its parts. */
final class LineWalker {
  private static final LinePart ANYTHING = new Runs(null, Certainty.DONE);
  private static final Set<String> DECLARATIONS =
      Set.of("export", "declare", "typeset", "local", "readonly", "unset");

  /** Where the shell may be after a statement, by how that ended. */
  private record After(WorkingFolders success, WorkingFolders failure) {
    After(WorkingFolders either) {
      this(either, either);
    }

    WorkingFolders either() {
      return success.or(failure);
    }
  }

  private final Set<LinePart> parts = new LinkedHashSet<>();
  private final FileFinder files = new FileFinder(parts);
  private final LineVariables variables = new LineVariables();
  private final PassedOnFiles passedOn = new PassedOnFiles();

  /** Whether the current command's standard input is a pipe or a file. */
  private boolean hasInput;

  /** Whether the current command runs in a pipeline, a substitution or another subshell. */
  private boolean inSubshell;

  /** Whether a folder that exists now may be gone by the time that the line enters it. */
  private boolean changesFolders;

  private int commandCount;
  private int wordCount;
  private int depth;

  List<LinePart> partsOf(String line, WorkingFolders start) {
    walkLine(line, true, start);
    if (variables.mayRunCommands()) {
      parts.add(ANYTHING);
    }
    passedOn.addTo(files);
    if (parts.contains(ANYTHING)) {
      searchText(line, start);
    }
    return List.copyOf(parts);
  }

  /**
   * Even a rule on {@code *} gives no denied file and no operator's command that is in plain sight.
   */
  private void searchText(String line, WorkingFolders folders) {
    List<String> tokens = List.of(line.replaceAll("['\"\\\\]", "").split("[^\\p{L}\\p{N}_./~-]++"));
    OperatorCommands.in(tokens, false).ifPresent(parts::add);
    tokens.stream()
        .distinct()
        .limit(ShellLine.MAX_WORDS)
        .map(token -> new Word(token.replaceFirst("^~/", Word.TILDE + "/")))
        .forEach(word -> files.name(word, Use.MAY_READ, folders));
  }

  private void walkLine(String line, boolean bash, WorkingFolders folders) {
    Statement statement;
    try {
      UnreadableLine.unless(line.chars().noneMatch(c -> c == Cursor.END || Word.isMark(c)));
      statement = new LineParser(new Cursor(line, depth), bash).wholeLine();
    } catch (UnreadableLine e) {
      statement = new Opaque();
    }
    walk(statement, folders);
  }

  private After walk(Statement statement, WorkingFolders folders) {
    switch (statement) {
      case SimpleCommand(var words) -> {
        return run(words, folders);
      }
      case Prepared(var effects, var body) -> {
        // If a redirection fails, the command does not run, even a cd.
        walk(new Sequence(effects), folders);
        After after = walkWithInput(hasInputAfter(effects), body, folders);
        boolean mayFail = effects.stream().anyMatch(Redirection.class::isInstance);
        return mayFail ? new After(after.success(), after.failure().or(folders)) : after;
      }
      case Sequence(var steps) -> {
        return sequence(steps, folders);
      }
      case Conditional conditional -> {
        return walk(conditional.body(), folders);
      }
      case Negation(var body) -> {
        After after = walk(body, folders);
        return new After(after.failure(), after.success());
      }
      case Branches branches -> {
        return new After(branches(branches, folders));
      }
      case Subshell(var body) -> {
        boolean outer = inSubshell;
        inSubshell = true;
        walk(body, folders);
        inSubshell = outer;
      }
      case Piped(var body) -> walkWithInput(true, body, folders);
      case Redirection(var file, var writes) -> {
        count(List.of(file));
        passedOn.noteRedirection(file);
        files.redirect(file, writes, folders);
      }
      case Assignment assignment -> {
        count(assignment.values());
        parts.add(variables.set(assignment));
        if (assignment.name().equals("GLOBIGNORE")) {
          files.widenPatterns();
        }
        passedOn.addWords(assignment.values(), folders);
      }
      case Arithmetic(var expression) -> variables.calculate(expression);
      case Opaque() -> parts.add(ANYTHING);
    }
    return new After(folders);
  }

  private After walkWithInput(boolean input, Statement body, WorkingFolders folders) {
    boolean outer = hasInput;
    hasInput = input;
    After after = walk(body, folders);
    hasInput = outer;
    return after;
  }

  private boolean hasInputAfter(List<Statement> effects) {
    boolean input = hasInput;
    for (Statement effect : effects) {
      if (effect instanceof Redirection(var file, var writes) && !writes) {
        input = file.isKnown() && !file.marked().contains("dev/");
      }
    }
    return input;
  }

  private After sequence(List<Statement> steps, WorkingFolders start) {
    var after = new After(start);
    for (Statement step : steps) {
      if (!(step instanceof Conditional(var onSuccess, var body))) {
        after = walk(step, after.either());
      } else if (onSuccess) {
        After next =
            walk(
                body,
                after.success().equals(WorkingFolders.NONE) ? after.either() : after.success());
        after = new After(next.success(), next.failure().or(after.failure()));
      } else if (after.failure().equals(WorkingFolders.NONE)) {
        // It should not run, but is checked all the same.
        walk(body, start.or(after.success()));
      } else {
        After next = walk(body, after.failure());
        after = new After(next.success().or(after.success()), next.failure());
      }
    }
    return after;
  }

  private WorkingFolders branches(Branches branches, WorkingFolders start) {
    WorkingFolders reached = start;
    for (Statement part : branches.parts()) {
      reached = reached.or(walk(part, reached).either());
    }
    // Each further round of a loop may lead somewhere new.
    return branches.repeats() && !reached.equals(start)
        ? branches(new Branches(branches.parts(), false), reached.orAnywhere())
        : reached;
  }

  private After run(List<Word> words, WorkingFolders folders) {
    if (words.isEmpty()) {
      return new After(folders);
    }
    count(words);
    LineTooLarge.check(++commandCount, ShellLine.MAX_COMMANDS, "commands");
    Word program = words.getFirst();
    List<Word> arguments = words.subList(1, words.size());
    String name = ProgramNames.name(program);
    // To zsh, =ls is the path of ls.
    if (!program.isKnown() || name.isEmpty() || program.marked().startsWith("=")) {
      parts.add(ANYTHING);
      return new After(folders.orAnywhere());
    }
    if (DECLARATIONS.contains(program.marked()) && !arguments.stream().allMatch(Word::isOption)) {
      return sequence(LineVariables.setBy(name, arguments), folders);
    }
    addCommand(words, name, folders);
    if (ProgramNames.hidesCommands(name, arguments)) {
      parts.add(ANYTHING);
      return new After(folders.orAnywhere());
    }
    LineTooLarge.check(++depth, ShellLine.MAX_DEPTH, "levels of nesting");
    After after = followArguments(program, name, arguments, folders);
    depth--;
    return after;
  }

  private void addCommand(List<Word> words, String name, WorkingFolders folders) {
    Word program = words.getFirst();
    // Agents wrap every line in "bash -c", so that needs no rule of its own.
    boolean onlyWraps =
        ProgramNames.isInstalled(program) && lineOf(name, words.subList(1, words.size())) != null;
    parts.add(
        new Runs(ProgramNames.command(words), onlyWraps ? Certainty.POSSIBLE : Certainty.DONE));
    if (!ProgramNames.isInstalled(program)) {
      // Whoever denies rm means /opt/bin/rm too.
      List<String> byName = new ArrayList<>(Word.texts(words));
      byName.set(0, name);
      parts.add(new Runs(new Resource(Resource.COMMAND, byName), Certainty.POSSIBLE));
      files.name(program, Use.MAY_READ, folders);
    }
    if (!name.matches("echo|printf|[ef]?grep|rg|git|ls|cd")) {
      OperatorCommands.in(Word.texts(words), true).ifPresent(parts::add);
    }
    passedOn.noteCommand(name, words);
    if (name.matches("shopt|setopt")) {
      files.widenPatterns();
    }
    changesFolders |= name.matches("rm|rmdir|mv|chmod|git|find");
  }

  private static @Nullable String lineOf(String name, List<Word> arguments) {
    ProgramNames.ShellStart start =
        ProgramNames.isShell(name) ? ProgramNames.shellStart(arguments) : null;
    return start == null ? null : start.line();
  }

  private After followArguments(
      Word program, String name, List<Word> arguments, WorkingFolders folders) {
    String line = lineOf(name, arguments);
    if (line != null) {
      walkLine(line, name.equals("bash") || name.equals("zsh"), folders);
      passedOn.addWords(arguments, folders);
      return new After(folders);
    }
    if (Wrappers.isWrapper(name)) {
      return unwrap(name, Wrappers.unwrap(name, arguments), folders);
    }
    // A file of the project may have the name of a well-known program, and do something else.
    addArguments(ProgramNames.isInstalled(program) ? name : "", arguments, folders);
    return switch (program.marked()) {
      case "cd", "pushd" -> changeFolder(name, arguments, folders);
      case "popd" -> new After(folders.orAnywhere());
      case "read" -> sequence(LineVariables.setBy(name, arguments), folders);
      case "printf", "getopts", "wait" ->
          sequence(LineVariables.setByOption(name, arguments), folders);
      default -> new After(folders);
    };
  }

  private After unwrap(String name, Wrappers.Wrapped wrapped, WorkingFolders folders) {
    addArguments(name.equals("find") ? name : "", wrapped.own(), folders);
    wrapped
        .variables()
        .forEach(word -> walk(LineVariables.assignment(word.marked(), true), folders));
    passedOn.noteWrapper(wrapped.own());
    boolean elsewhere =
        wrapped.own().stream().anyMatch(word -> word.marked().matches("-(?:exec|ok)dir"));
    var after = new After(folders);
    for (List<Word> command : wrapped.commands()) {
      after =
          walkWithInput(
              hasInput && !name.equals("xargs"),
              new SimpleCommand(command),
              elsewhere ? folders.orAnywhere() : folders);
    }
    return name.matches("command|builtin") ? after : new After(folders);
  }

  private void addArguments(String name, List<Word> arguments, WorkingFolders folders) {
    var found = new ProgramArguments(files, parts, folders);
    found.add(name, FolderReaders.withoutExclusions(name, arguments));
    passedOn.addWords(found.texts, folders);
    for (FolderRead read : FolderReaders.of(name, arguments, folders, hasInput)) {
      if (!read.onlyLists()) {
        files.folders(read, false);
      } else if (inSubshell || name.equals("find")) {
        passedOn.addListing(read);
      }
    }
  }

  private After changeFolder(String name, List<Word> arguments, WorkingFolders folders) {
    List<Word> operands =
        arguments.stream().dropWhile(word -> word.marked().matches("--|-L")).toList();
    if (operands.isEmpty() && name.equals("cd")) {
      operands = List.of(new Word("" + Word.TILDE));
    }
    if (operands.size() != 1
        || operands.getFirst().marked().matches("(?s)[-+].*")
        || variables.changesCd()) {
      return new After(folders.orAnywhere());
    }
    WorkingFolders target = folders.enter(operands.getFirst());
    boolean succeeds =
        !changesFolders
            && !target.orElsewhere()
            && target.known().stream()
                .allMatch(folder -> Files.isDirectory(folder) && Files.isExecutable(folder));
    return new After(target, succeeds ? WorkingFolders.NONE : folders);
  }

  private void count(List<Word> words) {
    wordCount += Math.max(1, words.size());
    LineTooLarge.check(wordCount, ShellLine.MAX_WORDS, "words");
  }
}
