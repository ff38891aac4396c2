package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.Subcommands;
import dev.capstile.internal.scope.shell.FileFinder.Use;
import dev.capstile.internal.scope.shell.LinePart.Certainty;
import dev.capstile.internal.scope.shell.LinePart.Runs;
import dev.capstile.internal.text.WordSets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the files among one command's arguments. For the usual programs it knows which are read,
 * which are written and which are only text. Any word of another program may be a file that is read
 * or written.
 */
final class ProgramArguments {
  private static final Set<String> NO_FILES =
      WordSets.of("true false : sleep seq basename dirname which type tr pwd exit set read kill");
  private static final Set<String> SHOW_NAMES =
      WordSets.of("ls stat du df test [ realpath readlink cd pushd");
  private static final Set<String> READERS =
      WordSets.of(
          "cat head tail nl wc cut tac rev paste comm cmp diff column od strings base64 less more"
              + " file md5sum sha1sum sha256sum source");
  private static final Set<String> PATTERN_FIRST = WordSets.of("grep egrep fgrep rg jq awk");
  private static final Set<String> WRITERS =
      WordSets.of("touch mkdir tee truncate rmdir unlink shred");
  private static final Set<String> GIT_READERS =
      WordSets.of(
          "status diff log show blame grep ls-files ls-tree cat-file rev-parse add commit push");

  private static final Pattern TEXT_OPTION =
      Pattern.compile(
          "(?s)-g!.*|--(?:exclude|include|ignore|i?glob|regexp|message|grep|format|pretty)[\\w-]*+(=.*)?");
  private static final Pattern IN_QUOTES = Pattern.compile("['\"]([\\w./~-]++)['\"]");

  private final FileFinder files;
  private final Collection<LinePart> parts;
  private final WorkingFolders folders;

  /** Words that are only printed or searched for, unless the line passes them on. */
  final List<Word> texts = new ArrayList<>();

  ProgramArguments(FileFinder files, Collection<LinePart> parts, WorkingFolders folders) {
    this.files = files;
    this.parts = parts;
    this.folders = folders;
  }

  /** Whether the program is known to show or copy what is in the files that it is given. */
  static boolean readsContent(String program) {
    return (READERS.contains(program) && !program.matches("wc|file"))
        || PATTERN_FIRST.contains(program)
        || program.matches("sed|sort|uniq|cp|mv|tar|zip");
  }

  /** Whether the command is known to delete, move or change the files that it is given. */
  static boolean changesFiles(String program, List<Word> arguments) {
    return program.matches("rm|unlink|shred|mv|chmod|chown|chgrp|truncate")
        || (program.equals("sed") && SedArguments.of(arguments).inPlace());
  }

  void add(String program, List<Word> arguments) {
    switch (program) {
      case "echo", "printf" -> texts.addAll(arguments);
      case "sed" -> sed(SedArguments.of(arguments));
      case "find" -> find(arguments);
      case "git" -> git(arguments);
      case "rm" -> all(arguments, mayRemoveFolders(arguments) ? Use.DELETE : Use.WRITE);
      case "cp", "mv", "ln", "install" ->
          copy(arguments, program.equals("mv") ? Use.MOVE : Use.READ);
      case "chmod", "chown", "chgrp" ->
          all(
              withoutFirstOperand(arguments),
              has(arguments, "-\\w*R.*|--rec.*") ? Use.WRITE_CONTENT : Use.WRITE);
      case "sort" -> all(arguments, has(arguments, "-\\w*o.*|--o.*") ? Use.MAY_OPEN : Use.READ);
      default -> other(program, arguments);
    }
  }

  private void other(String program, List<Word> arguments) {
    if (SHOW_NAMES.contains(program)) {
      all(
          arguments.stream().filter(word -> !word.isPattern()).toList(),
          program.matches("test|\\[") ? Use.MAY_READ : Use.READ);
      arguments.stream().filter(Word::isPattern).forEach(texts::add);
    } else if (READERS.contains(program)) {
      all(arguments, Use.READ);
    } else if (PATTERN_FIRST.contains(program)) {
      all(withoutPattern(program, arguments), Use.READ);
    } else if (WRITERS.contains(program)) {
      all(arguments, Use.WRITE);
    } else if (!NO_FILES.contains(program)) {
      all(UrlArguments.takeOut(program, arguments, parts), Use.MAY_OPEN);
      for (List<Word> command : Runners.commands(program, arguments)) {
        parts.add(new Runs(ProgramNames.command(command), Certainty.POSSIBLE));
      }
      if (program.matches("python[\\d.]*|node|ruby|perl|php")) {
        arguments.forEach(this::quotedNames);
      }
    }
  }

  /** Holds each operand as {@code use}, and whatever else could be a file as a possible one. */
  private void all(List<Word> arguments, Use use) {
    Use doubtful = use == Use.READ || use == Use.MAY_READ ? Use.MAY_READ : Use.MAY_OPEN;
    boolean optionsEnded = false;
    for (Word word : arguments) {
      Matcher text = TEXT_OPTION.matcher(word.marked());
      if (optionsEnded || !word.isOption()) {
        // A number may be the value of an option, as in "head -n 5".
        files.name(word, word.marked().matches("[+\\d,-]++[a-zA-Z]?") ? doubtful : use, folders);
        namesWithin(word, doubtful);
      } else if (word.marked().equals("--")) {
        optionsEnded = true;
      } else if (!text.matches() || word.marked().matches("(?s)[\\w-]+-(?:from|file).*")) {
        namesWithin(word, doubtful);
      }
    }
  }

  /** As in {@code --file=.env}, {@code -f.env}, {@code @.env} and {@code HEAD:.env}. */
  private void namesWithin(Word word, Use use) {
    String text = word.marked();
    int attached = text.matches("(?s)-[A-Za-z].+") ? 1 : -1;
    for (int before :
        List.of(text.indexOf('='), text.indexOf('@'), text.lastIndexOf(':'), attached)) {
      if (before >= 0 && !text.substring(0, before).contains(" ")) {
        files.name(
            new Word(text.substring(before + 1).replaceFirst("^~/", Word.TILDE + "/")),
            use,
            folders);
      }
    }
  }

  /** The file names in a piece of code, as in {@code python -c "open('.env')"}. */
  private void quotedNames(Word code) {
    IN_QUOTES
        .matcher(code.marked())
        .results()
        .forEach(name -> files.name(new Word(name.group(1)), Use.MAY_READ, folders));
  }

  private static List<Word> withoutPattern(String program, List<Word> arguments) {
    boolean greps = !program.equals("jq") && !program.equals("awk");
    boolean given =
        has(
            arguments,
            "-[a-zA-Z]*f.*|--(?:from-)?file.*" + (greps ? "|-[a-zA-Z]*e.*|--reg.*" : ""));
    List<Word> rest = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Word word = arguments.get(i);
      if (greps
          && word.marked().matches("-[ABCmeg]|--(?:regexp|include|exclude(?:-dir)?|i?glob)")) {
        i++;
      } else if (given || word.isOption() || !word.isSingle()) {
        given |= !word.isOption();
        rest.add(word);
      } else {
        given = true;
      }
    }
    return rest;
  }

  private static List<Word> withoutFirstOperand(List<Word> arguments) {
    List<Word> rest = new ArrayList<>(arguments);
    if (!has(arguments, "-[rwx]++|--ref.*")) {
      arguments.stream().filter(word -> !word.isOption()).findFirst().ifPresent(rest::remove);
    }
    return rest;
  }

  /** A word that is not known may turn out to be {@code -r}. */
  private static boolean mayRemoveFolders(List<Word> arguments) {
    return has(arguments, "-\\w*[rR].*|--r.*") || arguments.stream().anyMatch(Word::isUnknown);
  }

  private void sed(SedArguments sed) {
    var script = new SedScript(sed.script().text());
    if (!sed.script().isKnown() || script.mayRunCommands()) {
      parts.add(new Runs(null, Certainty.DONE));
    }
    script.reads.forEach(file -> files.name(new Word(file), Use.READ, folders));
    script.writes.forEach(file -> files.redirect(new Word(file), true, folders));
    sed.scriptFiles().forEach(file -> files.name(file, Use.READ, folders));
    sed.files().forEach(file -> files.name(file, sed.inPlace() ? Use.WRITE : Use.READ, folders));
  }

  private void find(List<Word> arguments) {
    boolean deletes = has(arguments, "-delete");
    boolean picksByName =
        IntStream.range(0, arguments.size())
            .anyMatch(i -> isWanted(arguments, i, "-i?(?:name|path|regex)"));
    boolean inTests = false;
    List<Word> starts = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Word word = arguments.get(i);
      String before = i == 0 ? "" : arguments.get(i - 1).marked();
      boolean isWantedName = i > 0 && isWanted(arguments, i - 1, "-i?name");
      inTests |= word.marked().matches("-[a-z].*|[(!]");
      if (!inTests) {
        starts.add(word);
        files.name(word, !deletes ? Use.READ : picksByName ? Use.WRITE : Use.DELETE_SOME, folders);
      } else if (before.matches("-f(?:ls|print.?)")) {
        files.name(word, Use.MAY_OPEN, folders);
      } else if (deletes && isWantedName) {
        String pattern = word.marked().replace('*', Word.STAR);
        for (Word start : FolderRead.orHere(starts)) {
          files.name(new Word(start.marked() + "/" + pattern), Use.MAY_OPEN, folders);
        }
      } else if (before.equals("-files0-from")) {
        files.name(word, Use.READ, folders);
      } else if (isWantedName) {
        texts.add(word);
      }
    }
    if (deletes) {
      FindExpression.of(arguments, folders).forEach(found -> files.folders(found, true));
    }
  }

  /** Whether find's argument at this place is such a test, and is not negated. */
  private static boolean isWanted(List<Word> arguments, int at, String test) {
    return arguments.get(at).marked().matches(test)
        && !(at > 0 && arguments.get(at - 1).marked().matches("!|-not"));
  }

  private void git(List<Word> arguments) {
    GitCommand git = GitCommand.of(arguments);
    WorkingFolders from = folders;
    for (Word folder : git.folders()) {
      files.name(folder, Use.READ, from);
      from = from.enter(folder);
    }
    // After an option such as -c, even a subcommand that only reads may do anything.
    List<String> words = new ArrayList<>(List.of("git"));
    words.addAll(Word.texts(arguments));
    List<String> plain = Subcommands.withoutHarmlessOptions(words);
    String subcommand = plain.size() > 1 ? plain.get(1) : "";
    if (subcommand.equals("check-ignore")) {
      return; // It looks at names, and opens no file.
    }
    List<Word> rest = new ArrayList<>();
    for (int at = 0; at < git.otherWords().size(); at++) {
      Word word = git.otherWords().get(at);
      if (subcommand.matches("commit|tag|stash|merge") && word.marked().matches("-a?m|--message")) {
        at++;
      } else if (!word.marked().equals(subcommand) && !GitSearch.isExclusion(word)) {
        rest.add(word);
      }
    }
    boolean reads = GIT_READERS.contains(subcommand) && !has(arguments, "--ou.*");
    var inFolder = new ProgramArguments(files, parts, from);
    inFolder.all(UrlArguments.takeOut("git", rest, parts), reads ? Use.MAY_READ : Use.MAY_OPEN);
    inFolder.gitChanges(git);
  }

  /** Adds what git moves or deletes. */
  private void gitChanges(GitCommand git) {
    List<Word> own = git.arguments().stream().filter(word -> !GitSearch.isExclusion(word)).toList();
    if (git.subcommand().equals("mv")) {
      copy(git.arguments(), Use.MOVE);
    } else if (git.subcommand().equals("rm") && !isSet(own, "--cached|--dry-run|-\\w*n\\w*")) {
      add("rm", own);
    } else if (git.subcommand().equals("clean")
        && has(own, "-[dfqi]*[xX][dfqi]*")
        && !isSet(own, "-n|--dry-run")) {
      // It deletes what git ignores, as it does the ledger.
      all(FolderRead.orHere(own.stream().filter(word -> !word.isOption()).toList()), Use.DELETE);
    }
  }

  /**
   * Whether the option surely holds. After {@code --} it is only a path, and an option such as
   * {@code --no-dry-run} may undo it.
   */
  private static boolean isSet(List<Word> arguments, String option) {
    List<Word> options = arguments.stream().takeWhile(word -> !word.marked().equals("--")).toList();
    return has(options, option) && !has(options, "--no-.*");
  }

  private void copy(List<Word> arguments, Use sources) {
    List<Word> operands =
        new ArrayList<>(arguments.stream().filter(word -> !word.isOption()).toList());
    all(arguments.stream().filter(Word::isOption).toList(), Use.WRITE);
    if (operands.size() < 2 || has(arguments, "--t.*|-\\w*t.+")) {
      all(operands, sources == Use.READ ? Use.WRITE : sources);
      return;
    }
    int flag = Word.texts(arguments).indexOf("-t");
    Word target =
        flag >= 0 && flag + 1 < arguments.size() ? arguments.get(flag + 1) : operands.getLast();
    operands.remove(target);
    all(operands, sources);
    files.name(target, Use.WRITE, folders);
    for (Word source : operands) {
      // If the target is a folder, the source lands in it.
      String name = source.marked().replaceFirst("/++$", "");
      files.name(
          new Word(target.marked() + "/" + name.substring(name.lastIndexOf('/') + 1)),
          Use.WRITE,
          folders);
    }
  }

  private static boolean has(List<Word> arguments, String option) {
    Pattern pattern = Pattern.compile(option, Pattern.DOTALL);
    return arguments.stream().anyMatch(word -> pattern.matcher(word.marked()).matches());
  }
}
