package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.shell.CommandOptions.Item;
import dev.capstile.internal.scope.shell.FileSelection.Exclusion;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The files that tar, zip and rsync take from a folder. */
final class Archivers {
  private static final String TAR =
      "-b= -C= -f= -F= -g= -H= -I= -K= -L= -N= -T= -V= -X= --anchored --append --create"
          + " --dereference --directory= --exclude= --file= --no-wildcards --update";
  private static final String ZIP = "-b= -n= -O= -P= -s= -t= -Z=";
  private static final String RSYNC = "-B= -e= -f= -M= -T= --exclude= --filter= --include= --rsh=";

  private Archivers() {}

  /** The words that name what to leave out. */
  static List<Item> exclusions(String program, List<Word> arguments) {
    return program.equals("zip")
        ? zipExclusions(new CommandOptions(arguments, ZIP, false))
        : new CommandOptions(arguments, program.equals("tar") ? TAR : RSYNC, false)
            .all("--exclude");
  }

  /** Its {@code -C} and {@code --exclude} hold only for the operands after them. */
  static List<FolderRead> tar(List<Word> arguments, WorkingFolders start) {
    var options = new CommandOptions(withDashes(arguments), TAR, true);
    if (!options.has("-c -r -u --create --append --update")) {
      return List.of();
    }
    List<Item> exclusions =
        options.items.stream()
            .takeWhile(item -> !item.name().equals(CommandOptions.OPERAND))
            .filter(item -> item.is("--exclude"))
            .toList();
    Predicate<String> skips =
        FolderReaders.anyOf(options.has("--anchored --no-wildcards") ? List.of() : exclusions);
    var selection =
        new FileSelection(
            entry ->
                entry.name().isEmpty() || !(skips.test(entry.name()) || skips.test(entry.spelt())),
            options.has("-h --dereference"),
            new Exclusion("--exclude='%s'", "--exclude='%s'", "before the folders that tar packs"));
    List<FolderRead> reads = new ArrayList<>();
    WorkingFolders from = start;
    for (Item item : options.items) {
      if (item.is("-C --directory")) {
        from = from.enter(item.value());
      } else if (item.name().equals(CommandOptions.OPERAND)) {
        reads.add(new FolderRead(List.of(item.value()), from, selection, false));
      }
    }
    return reads;
  }

  /** Turns {@code cfz a.tgz} into {@code -c -f a.tgz -z}. */
  private static List<Word> withDashes(List<Word> arguments) {
    if (arguments.isEmpty() || !arguments.getFirst().marked().matches("[a-zA-Z]{1,20}")) {
      return arguments;
    }
    List<Word> words = new ArrayList<>();
    int next = 1;
    for (char letter : arguments.getFirst().marked().toCharArray()) {
      words.add(new Word("-" + letter));
      if (TAR.contains("-" + letter + "=") && next < arguments.size()) {
        words.add(arguments.get(next++));
      }
    }
    words.addAll(arguments.subList(next, arguments.size()));
    return words;
  }

  /** Its globs match whole paths. With {@code -R}, the operands are globs too. */
  static List<FolderRead> zip(List<Word> arguments, WorkingFolders from) {
    var options = new CommandOptions(arguments, ZIP, false);
    if (!options.has("-r -R --recurse-paths --recurse-patterns")) {
      return List.of();
    }
    List<Item> exclusions = zipExclusions(options);
    List<Item> sure = exclusions.stream().filter(item -> item.value().isKnown()).toList();
    Predicate<String> skipsFile = FolderReaders.anyOf(sure);
    Predicate<String> skipsAllIn =
        FolderReaders.anyOf(sure.stream().filter(it -> it.value().marked().endsWith("*")).toList());
    var selection =
        new FileSelection(
            entry -> {
              String path = entry.spelt().replaceFirst("^\\./", "");
              return entry.isFolder()
                  ? entry.isTop() || !skipsAllIn.test(path + "/")
                  : !skipsFile.test(path);
            },
            !options.has("-y --symlinks"),
            new Exclusion("-x '*%s'", "-x '*%s/*'", "at the end of the zip command"));
    List<Word> places =
        options.has("-R --recurse-patterns")
            ? List.of(FolderRead.HERE)
            : options.items.stream()
                .filter(item -> item.name().isEmpty() && !exclusions.contains(item))
                .map(Item::value)
                .toList();
    return List.of(new FolderRead(places, from, selection, false));
  }

  /** Each word from {@code -x} to the next option. */
  private static List<Item> zipExclusions(CommandOptions options) {
    List<Item> exclusions = new ArrayList<>();
    boolean inList = false;
    for (Item item : options.items) {
      String value = item.value().marked();
      boolean excludes = item.is("-x --exclude");
      if (!value.isEmpty() && (excludes || (inList && item.name().isEmpty()))) {
        exclusions.add(item);
      }
      inList = value.isEmpty() ? excludes : inList && item.name().isEmpty() && !value.equals("@");
    }
    return exclusions;
  }

  /** The first rule that matches decides, so only exclusions before any other rule are sure. */
  static List<FolderRead> rsync(List<Word> arguments, WorkingFolders from) {
    var options = new CommandOptions(arguments, RSYNC, false);
    List<Word> operands = options.operands();
    boolean recursive = options.has("-r -a --recursive --archive");
    if (!(recursive || options.has("-d --dirs")) || operands.isEmpty()) {
      return List.of();
    }
    List<Item> exclusions =
        options.all("--exclude --include --include-from --filter -f -F").stream()
            .takeWhile(item -> item.is("--exclude"))
            .toList();
    Predicate<String> skipsFile = FolderReaders.anyOf(exclusions);
    Predicate<String> skipsFolder =
        FolderReaders.anyOf(exclusions.stream().map(FolderReaders::withoutEndSlash).toList());
    var selection =
        new FileSelection(
            entry ->
                entry.name().matches("\\.{0,2}")
                    || !(entry.isFolder() ? skipsFolder : skipsFile).test(entry.name()),
            options.has("-L -k --copy-links --copy-dirlinks --copy-unsafe-links"),
            new Exclusion("--exclude='%s'", "--exclude='%s'", "before rsync's other options"));
    return List.of(
        new FolderRead(operands.subList(0, operands.size() - 1), from, selection, false));
  }
}
