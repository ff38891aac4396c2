package dev.capstile.internal.scope.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What .gitignore and its like leave out of one search. Whatever it does not understand leaves out
 * less, never more.
 */
public final class IgnoreFiles {
  /** A line of a later list wins over any line of an earlier one. */
  private static final List<String> LISTS =
      List.of(".git/info/exclude", ".gitignore", ".ignore", ".rgignore", ".geminiignore");

  private static final int LISTS_OF_GIT = 2;
  private static final int LISTS_OF_RIPGREP = 4;

  /** Each line that holds in a folder is tried on every file there. */
  private static final int MAX_LINES = 3_000;

  private static final int MAX_BYTES = 64 << 10;

  /**
   * A line of the list {@code rank}, in a folder that is {@code depth} names deep.
   *
   * @param isPath whether it names a place, and not a name in any folder
   */
  private record Line(
      int rank,
      int depth,
      Predicate<List<String>> glob,
      boolean isPath,
      boolean onlyFolders,
      boolean ignores) {
    boolean matches(List<String> path, boolean isFolder) {
      return (isFolder || !onlyFolders) && glob.test(path.subList(depth, path.size()));
    }
  }

  /** The lines that hold in a folder, the strongest last. */
  private record InFolder(boolean inRepository, List<Line> lines) {}

  private final Map<Path, InFolder> known = new HashMap<>();
  private final int trustedLists;

  private IgnoreFiles(int trustedLists) {
    this.trustedLists = trustedLists;
  }

  /** Only git's lists leave a file out, and any other list may bring it back. */
  public static IgnoreFiles ofGit() {
    return new IgnoreFiles(LISTS_OF_GIT);
  }

  /** Ripgrep has two lists of its own, which count outside a repository too. */
  public static IgnoreFiles ofRipgrep() {
    return new IgnoreFiles(LISTS_OF_RIPGREP);
  }

  /** Whether this absolute path is left out by itself. The folders above it are not looked at. */
  public boolean ignores(Path entry, boolean isFolder) {
    return ignores(entry, isFolder, 0);
  }

  /** As above, but a list that lies less than {@code minDepth} names deep leaves out only names. */
  public boolean ignores(Path entry, boolean isFolder, int minDepth) {
    List<String> path = names(entry);
    for (Line line : in(entry.getParent()).lines().reversed()) {
      boolean unsure = line.ignores() && line.isPath() && line.depth() < minDepth;
      if (!unsure && line.matches(path, isFolder)) {
        return line.ignores();
      }
    }
    return false;
  }

  /** Whether a line with {@code !} names it, which makes ripgrep search even a hidden file. */
  public boolean bringsBack(Path entry, boolean isFolder) {
    List<String> path = names(entry);
    return in(entry.getParent()).lines().stream()
        .anyMatch(line -> !line.ignores() && line.matches(path, isFolder));
  }

  private InFolder in(@Nullable Path folder) {
    if (folder == null) {
      return new InFolder(false, List.of());
    }
    InFolder found = known.get(folder);
    if (found == null) {
      found = read(folder, in(folder.getParent()));
      known.put(folder, found);
    }
    return found;
  }

  private InFolder read(Path folder, InFolder above) {
    boolean isRepository = Files.exists(folder.resolve(".git"));
    boolean inRepository = isRepository || above.inRepository();
    List<Line> lines = new ArrayList<>(above.lines());
    lines.removeIf(line -> isRepository && line.rank() < LISTS_OF_GIT);
    for (int rank = isRepository ? 0 : inRepository ? 1 : LISTS_OF_GIT;
        rank < LISTS.size();
        rank++) {
      for (String text : linesOf(folder.resolve(LISTS.get(rank))).toList()) {
        if (text.startsWith("!") || rank < trustedLists) {
          lines.add(parse(text, rank, folder.getNameCount()));
        }
      }
    }
    lines.sort(Comparator.comparingInt(Line::rank));
    var here =
        new InFolder(
            inRepository, lines.size() > MAX_LINES ? List.of(parse("!*", LISTS.size(), 0)) : lines);
    // Most folders add nothing, and need no copy of their own.
    return here.equals(above) ? above : here;
  }

  /** A list that cannot be read may bring back anything. */
  private static Stream<String> linesOf(Path list) {
    if (!Files.exists(list)) {
      return Stream.empty();
    }
    try {
      return Files.isRegularFile(list, NOFOLLOW_LINKS) && Files.size(list) <= MAX_BYTES
          ? new String(Files.readAllBytes(list), UTF_8)
              .replace("\uFEFF!", "!")
              .lines()
              .filter(line -> !line.isBlank() && !line.startsWith("#"))
          : Stream.of("!*");
    } catch (IOException unreadable) {
      return Stream.of("!*");
    }
  }

  private static Line parse(String text, int rank, int depth) {
    boolean ignores = !text.startsWith("!");
    String glob = text.substring(ignores ? 0 : 1).stripTrailing();
    return new Line(
        rank,
        depth,
        PathGlobs.path(glob.replaceFirst("/$", ""), false, !ignores),
        glob.replaceAll("^\\*\\*/|/$", "").contains("/"),
        glob.endsWith("/"),
        ignores);
  }

  private static List<String> names(Path path) {
    List<String> names = new ArrayList<>();
    path.forEach(name -> names.add(name.toString()));
    return names;
  }
}
