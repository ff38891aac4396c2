package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.file.PathGlobs;
import dev.capstile.internal.scope.shell.CommandOptions.Item;
import dev.capstile.internal.scope.shell.FileSelection.Exclusion;
import java.util.List;
import java.util.function.Predicate;

/** Finds the folders that a well-known program goes through, and the files that it takes there. */
final class FolderReaders {
  /** Each of them may be a glob that is tried on every file, so with more none is heeded. */
  private static final int MAX_ARGUMENTS = 200;

  private static final String GREP =
      "-A= -B= -C= -D= -d= -e= -f= -m= -X= --after-context= --before-context= --binary"
          + " --binary-files= --context= --dereference-recursive --devices= --directories= --exclude="
          + " --exclude-dir= --exclude-from= --file= --group-separator= --include= --label="
          + " --max-count= --recursive --regexp=";
  private static final String DIFF =
      "-C= -D= -F= -I= -L= -S= -U= -W= -X= -x= --exclude= --exclude-from= --from-file= --label="
          + " --no-dereference --recursive --to-file=";
  private static final String CP =
      "-S= -t= --archive --dereference --recursive --suffix= --target-directory=";

  /** An {@code --include} or {@code --exclude} of grep. */
  private record NameRule(Predicate<String> glob, boolean includes) {}

  private FolderReaders() {}

  /**
   * It reads no folder yet.
   *
   * @param hasInput whether the command's standard input is a pipe or a file
   */
  static List<FolderRead> of(
      String program, List<Word> arguments, WorkingFolders from, boolean hasInput) {
    List<FolderRead> reads =
        switch (program) {
          case "grep", "egrep", "fgrep" -> grep(new CommandOptions(arguments, GREP, true), from);
          case "rg" -> RipgrepSearch.of(arguments, from, hasInput);
          case "git" -> GitSearch.of(arguments, from);
          case "find" -> FindExpression.of(arguments, from);
          case "diff" -> diff(new CommandOptions(arguments, DIFF, true), from);
          case "cp", "scp" -> copy(new CommandOptions(arguments, CP, true), from);
          case "ls" -> list(new CommandOptions(arguments, "-I= -w= -T=", false), from);
          case "tar" -> Archivers.tar(arguments, from);
          case "zip" -> Archivers.zip(arguments, from);
          case "rsync" -> Archivers.rsync(arguments, from);
          default -> List.of();
        };
    var everything = FileSelection.everything(true);
    return arguments.size() <= MAX_ARGUMENTS
        ? reads
        : reads.stream()
            .map(read -> new FolderRead(read.places(), read.from(), everything, read.onlyLists()))
            .toList();
  }

  /** The arguments without those that name what to leave out, as {@code diff -x .env} does. */
  static List<Word> withoutExclusions(String program, List<Word> arguments) {
    List<Item> exclusions =
        switch (program) {
          case "diff" -> new CommandOptions(arguments, DIFF, true).all("-x --exclude");
          case "tar", "zip", "rsync" -> Archivers.exclusions(program, arguments);
          default -> List.of();
        };
    Word[] rest = arguments.toArray(Word[]::new);
    exclusions.stream()
        .filter(item -> item.value().isKnown())
        .forEach(item -> rest[item.last()] = new Word("--exclude"));
    return List.of(rest);
  }

  /** Whether a text matches one of these options' globs for sure. */
  static Predicate<String> anyOf(List<Item> options) {
    List<Predicate<String>> globs =
        options.stream().map(item -> PathGlobs.text(item.value().glob(), false, false)).toList();
    return text -> globs.stream().anyMatch(glob -> glob.test(text));
  }

  private static List<FolderRead> grep(CommandOptions options, WorkingFolders from) {
    boolean followsLinks = options.has("-R --dereference-recursive");
    List<Word> places = options.operandsAfterPattern();
    if (followsLinks
        || options.has("-r --recursive")
        || options.all("-d --directories").stream()
            .anyMatch(item -> !item.value().marked().matches("rea.*|s.*"))) {
      places = FolderRead.orHere(places);
    } else if (options.operands().stream().anyMatch(word -> word.has(Word.WORDS))) {
      // The unknown words may hold -r.
      places = places.stream().filter(Word::isKnown).toList();
    } else {
      return List.of();
    }
    List<NameRule> rules =
        options.all("--include --exclude").stream().map(FolderReaders::nameRule).toList();
    Predicate<String> skipsFolder =
        anyOf(options.all("--exclude-dir").stream().map(FolderReaders::withoutEndSlash).toList());
    var selection =
        new FileSelection(
            entry ->
                entry.isFolder()
                    ? entry.name().matches("\\.{0,2}") || !skipsFolder.test(entry.name())
                    : takes(rules, entry.name()),
            followsLinks,
            new Exclusion("--exclude='%s'", "--exclude-dir='%s'", "after grep's other options"));
    return List.of(new FolderRead(places, from, selection, false));
  }

  private static NameRule nameRule(Item option) {
    boolean includes = option.is("--include");
    return new NameRule(PathGlobs.text(option.value().glob(), false, includes), includes);
  }

  static Item withoutEndSlash(Item option) {
    return new Item(
        option.name(), new Word(option.value().marked().replaceFirst("/$", "")), option.last());
  }

  /** The last rule that matches decides. If none does, grep does the opposite of the first. */
  private static boolean takes(List<NameRule> rules, String name) {
    for (NameRule rule : rules.reversed()) {
      if (rule.glob().test(name)) {
        return rule.includes();
      }
    }
    return rules.isEmpty() || !rules.getFirst().includes();
  }

  /** Even without {@code -r}, it compares the files that lie right in two folders. */
  private static List<FolderRead> diff(CommandOptions options, WorkingFolders from) {
    boolean recursive = options.has("-r --recursive");
    Predicate<String> skips = anyOf(options.all("-x --exclude"));
    var selection =
        new FileSelection(
            entry ->
                entry.isTop() || ((recursive || !entry.isFolder()) && !skips.test(entry.name())),
            !options.has("--no-dereference"),
            new Exclusion("-x '%s'", "-x '%s'", "to diff's options"));
    List<Word> places =
        options.items.stream()
            .filter(item -> item.name().isEmpty() || item.is("--from-file --to-file"))
            .map(Item::value)
            .filter(word -> recursive || !word.isUnknown())
            .toList();
    return List.of(new FolderRead(places, from, selection, false));
  }

  private static List<FolderRead> copy(CommandOptions options, WorkingFolders from) {
    List<Word> sources = options.operands();
    if (!options.has("-r -R -a --recursive --archive") || sources.isEmpty()) {
      return List.of();
    }
    if (!options.has("-t --target-directory") && sources.getLast().isSingle()) {
      sources = sources.subList(0, sources.size() - 1);
    }
    var selection = FileSelection.everything(options.has("-L --dereference"));
    return List.of(new FolderRead(sources, from, selection, false));
  }

  private static List<FolderRead> list(CommandOptions options, WorkingFolders from) {
    boolean hidden = options.has("-a -A --all --almost-all");
    var selection =
        new FileSelection(
            entry ->
                entry.isTop() || (!entry.isFolder() && (hidden || !entry.name().startsWith("."))),
            true,
            null);
    // A long listing is for people to read.
    return options.has("-l -d")
        ? List.of()
        : List.of(new FolderRead(FolderRead.orHere(options.operands()), from, selection, true));
  }
}
