package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.file.FileTypes;
import dev.capstile.internal.scope.file.IgnoreFiles;
import dev.capstile.internal.scope.file.PathGlobs;
import dev.capstile.internal.scope.shell.CommandOptions.Item;
import dev.capstile.internal.scope.shell.FileSelection.Exclusion;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The files that rg searches. It asks its globs, its ignore files and its types, in that order. */
final class RipgrepSearch {
  private static final String SYNTAX =
      "-A= -B= -C= -d= -E= -e= -f= -G= -g= -j= -M= -m= -r= -T= -t= --after-context="
          + " --before-context= --color= --colors= --context= --context-separator= --dfa-size-limit="
          + " --encoding= --engine= --field-context-separator= --field-match-separator= --file="
          + " --generate= --glob= --glob-not= --hostname-bin= --hyperlink-format= --iglob="
          + " --ignore-file= --max-bytes= --max-columns= --max-count= --max-depth= --maxdepth="
          + " --max-filesize= --path-separator= --pre= --pre-glob= --regex-size-limit= --regexp="
          + " --replace= --sort= --sortr= --threads= --type= --type-add= --type-clear= --type-not=";
  private static final String NO_IGNORE =
      "-u --unrestricted --no-ignore --no-ignore-dot --no-ignore-exclude --no-ignore-parent"
          + " --no-ignore-vcs";

  private record GlobRule(Predicate<List<String>> glob, boolean onlyFolders, boolean includes) {}

  private final IgnoreFiles ignoreFiles = IgnoreFiles.ofRipgrep();
  private final List<GlobRule> globs;
  private final List<Predicate<List<String>>> types;
  private final boolean skipsIgnored;
  private final boolean skipsHidden;
  private final int maxDepth;

  private RipgrepSearch(CommandOptions options) {
    boolean anyCase = options.has("--glob-case-insensitive");
    globs =
        Stream.concat(options.all("-g --glob").stream(), options.all("--iglob").stream())
            .map(option -> rule(option.value().glob(), anyCase || option.is("--iglob")))
            .toList();
    types =
        options.all("-t --type").stream()
            .map(option -> options.has("--type-add") ? "" : option.value().marked())
            .map(type -> PathGlobs.withBraces(FileTypes.glob(type).orElse("*"), false, true))
            .toList();
    skipsIgnored = !options.has(NO_IGNORE);
    skipsHidden =
        !options.has("-. --hidden --ignore-file") && options.all("-u --unrestricted").size() < 2;
    List<Item> depths = options.all("-d --max-depth --maxdepth");
    maxDepth = depths.isEmpty() ? Integer.MAX_VALUE : depths.getLast().value().asLimit();
  }

  static List<FolderRead> of(List<Word> arguments, WorkingFolders from, boolean hasInput) {
    var options = new CommandOptions(arguments, SYNTAX, false);
    boolean onlyLists = options.has("--files");
    List<Word> places = onlyLists ? options.operands() : options.operandsAfterPattern();
    boolean hasPattern = options.hasPatternOption() || !options.operands().isEmpty();
    boolean searchesInput = hasInput && !options.has("-f --file");
    if (places.isEmpty() && !onlyLists && (searchesInput || !hasPattern)) {
      return List.of();
    }
    String flag = options.has("--iglob") ? "--iglob='!%s'" : "-g '!%s'";
    var selection =
        new FileSelection(
            new RipgrepSearch(options)::takes,
            options.has("-L --follow"),
            new Exclusion(flag, flag, "after rg's other options"));
    return List.of(new FolderRead(FolderRead.orHere(places), from, selection, onlyLists));
  }

  private boolean takes(FolderEntry entry) {
    boolean isFolder = entry.isFolder();
    if (entry.isTop() || entry.depth() > maxDepth) {
      return entry.isTop();
    }
    List<String> path = List.of(entry.relative().split("/", -1));
    for (GlobRule rule : globs.reversed()) {
      if ((isFolder || !rule.onlyFolders()) && rule.glob().test(path)) {
        return rule.includes();
      }
    }
    if ((!isFolder && globs.stream().anyMatch(GlobRule::includes))
        || (skipsIgnored && isIgnored(entry))) {
      return false;
    }
    if (!isFolder && !types.isEmpty()) {
      return types.stream().anyMatch(type -> type.test(path));
    }
    return !skipsHidden
        || !entry.name().startsWith(".")
        || ignoreFiles.bringsBack(entry.path(), isFolder);
  }

  /** Given a relative folder, ripgrep 13 misses the paths in the ignore files above that folder. */
  private boolean isIgnored(FolderEntry entry) {
    int topDepth = entry.path().getNameCount() - (int) entry.depth();
    boolean sure = entry.top().spelt().matches("(?s)\\./?|/.*");
    return ignoreFiles.ignores(entry.path(), entry.isFolder(), sure ? 0 : topDepth);
  }

  private static GlobRule rule(String text, boolean ignoreCase) {
    boolean includes = !text.startsWith("!");
    String glob = text.substring(includes ? 0 : 1).stripTrailing();
    // Ripgrep passes over an empty glob and a comment, as in an ignore file.
    return new GlobRule(
        PathGlobs.withBraces(
            text.matches("(?s)\\s*|#.*") ? "*" : glob.replaceFirst("/$", ""), ignoreCase, includes),
        glob.endsWith("/"),
        includes);
  }
}
