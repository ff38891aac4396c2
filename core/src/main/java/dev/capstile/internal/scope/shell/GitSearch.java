package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.file.IgnoreFiles;
import dev.capstile.internal.scope.file.PathGlobs;
import dev.capstile.internal.scope.file.TrackedPaths;
import dev.capstile.internal.scope.shell.CommandOptions.Item;
import dev.capstile.internal.scope.shell.FileSelection.Exclusion;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that {@code git grep}, {@code git ls-files} and {@code git diff --no-index} take. For a
 * search of a commit, the files that are tracked today stand in for that commit's.
 */
final class GitSearch {
  /** The start of a path that tells git to leave it out. */
  private static final Pattern EXCLUDES = Pattern.compile("^:(?:[!^]|\\(exclude\\))");

  private static final String SYNTAX =
      "-A= -B= -C= -e= -f= -m= -x= -X= --after-context= --before-context= --context= --exclude="
          + " --exclude-standard --max-count= --max-depth= --no-exclude-standard --no-index --others"
          + " --threads= --untracked";

  private GitSearch() {}

  static boolean isExclusion(Word path) {
    return EXCLUDES.matcher(path.marked()).find();
  }

  static List<FolderRead> of(List<Word> arguments, WorkingFolders start) {
    GitCommand git = GitCommand.of(arguments);
    if (!git.subcommand().matches("grep|ls-files|diff")) {
      return List.of();
    }
    WorkingFolders from = start;
    for (Word folder : git.folders()) {
      from = from.enter(folder);
    }
    boolean onlyLists = git.subcommand().equals("ls-files");
    return git.subcommand().equals("diff")
        ? diff(new CommandOptions(git.arguments(), "", false), from)
        : search(new CommandOptions(git.arguments(), SYNTAX, true), onlyLists, from);
  }

  /** Git needs no {@code --no-index} if one of two paths lies outside the repository. */
  private static List<FolderRead> diff(CommandOptions options, WorkingFolders from) {
    List<Word> operands = options.operands();
    boolean comparesFolders =
        options.has("--no-index")
            || (operands.size() == 2
                && operands.stream().anyMatch(word -> word.text().matches("(?s)(?:[/~]|\\.\\.).*"))
                && operands.stream().allMatch(from::exists));
    var selection = FileSelection.everything(false);
    return comparesFolders ? List.of(new FolderRead(operands, from, selection, false)) : List.of();
  }

  private static List<FolderRead> search(
      CommandOptions options, boolean onlyLists, WorkingFolders from) {
    List<Word> places = new ArrayList<>();
    List<Predicate<String>> wanted = new ArrayList<>();
    List<Predicate<FolderEntry>> unwanted = new ArrayList<>();
    for (Word path : paths(options, onlyLists, from)) {
      String glob = path.glob();
      if (EXCLUDES.matcher(glob).find()) {
        unwanted.add(exclusion(EXCLUDES.matcher(glob).replaceFirst("")));
      } else if (glob.startsWith(":")) {
        // Such a path may start at the top of the repository.
        from.known().stream()
            .flatMap(folder -> Stream.ofNullable(TrackedPaths.repositoryOf(folder)))
            .forEach(top -> places.add(new Word(top.toString())));
        wanted.add(any -> true);
      } else {
        boolean plain = !glob.matches("(?s)[/~].*|(?:.*/)?\\.\\.?(?:/.*)?|.*//.*");
        String name = glob.replaceFirst("/$", "");
        places.add(new Word(startOf(path)));
        wanted.add(PathGlobs.text(plain ? name : "*", false, true));
        wanted.add(PathGlobs.text(name + "/*", false, true));
      }
    }
    Predicate<FolderEntry> known = knownFiles(options, onlyLists);
    var selection =
        new FileSelection(
            entry ->
                entry.isTop()
                    || (!any(unwanted, entry)
                        && (entry.isFolder() || wanted.isEmpty() || any(wanted, entry.relative()))
                        && known.test(entry)),
            onlyLists,
            new Exclusion("':!*%s'", "':!*%s/*'", "at the end of the git command"));
    return List.of(new FolderRead(FolderRead.orHere(places), from, selection, onlyLists));
  }

  /** The operands that are paths, and not the pattern or a commit. */
  private static List<Word> paths(CommandOptions options, boolean onlyLists, WorkingFolders from) {
    List<Word> operands = onlyLists ? options.operands() : options.operandsAfterPattern();
    List<Item> afterDashes = options.items.stream().dropWhile(item -> !item.is("--")).toList();
    return afterDashes.isEmpty()
        ? operands.stream()
            .filter(word -> word.glob().matches("(?s):.*|.*[*?\\[\0].*") || from.exists(word))
            .toList()
        : operands.subList(Math.max(0, operands.size() - afterDashes.size() + 1), operands.size());
  }

  /** The folder that holds all matches of a path. */
  private static String startOf(Word path) {
    String wildcard = "[*?\\[" + Word.STAR + Word.QUESTION + Word.BRACKET + "]";
    String[] parts = path.marked().split(wildcard, 2);
    String start =
        parts.length == 1 ? parts[0] : parts[0].substring(0, parts[0].lastIndexOf('/') + 1);
    return start.isEmpty() ? "." : start;
  }

  /** A folder is left out by its very path, or by a glob that ends in a star. */
  private static Predicate<FolderEntry> exclusion(String glob) {
    Predicate<String> matches = PathGlobs.text(glob, false, false);
    String folder = glob.replaceFirst("/$", "");
    return entry ->
        !entry.relative().startsWith("../")
            && (entry.isFolder()
                ? entry.relative().equals(folder)
                    || (glob.endsWith("*") && matches.test(entry.relative() + "/"))
                : matches.test(entry.relative()));
  }

  private static <T> boolean any(List<Predicate<T>> tests, T value) {
    return tests.stream().anyMatch(test -> test.test(value));
  }

  private static Predicate<FolderEntry> knownFiles(CommandOptions options, boolean onlyLists) {
    var tracked = new TrackedPaths();
    var ignoreFiles = IgnoreFiles.ofGit();
    boolean untracked = options.has(onlyLists ? "-o --others" : "--untracked --no-index");
    boolean skipsIgnored =
        options.has("--untracked --exclude-standard") && !options.has("--no-exclude-standard");
    return entry ->
        !entry.name().equals(".git")
            && (tracked.mayInclude(entry.path())
                || (untracked
                    && !(skipsIgnored && ignoreFiles.ignores(entry.path(), entry.isFolder()))));
  }
}
