package dev.capstile.internal.scope.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lists the files that a search built on ripgrep may read. It understands only plain .gitignore
 * lines and globs. Whatever else it meets makes the list longer, never shorter.
 */
public final class SearchedFiles {
  /** Looking at this many takes about a second. */
  private static final int MAX_ENTRIES = 100_000;

  /** These rank above .gitignore, and can bring back what it leaves out. */
  private static final List<String> OTHER_LISTS = List.of(".ignore", ".rgignore", ".geminiignore");

  private static final Pattern PLAIN_LINE = Pattern.compile("/?[\\w.*@+-]+(/[\\w.*@+-]+)*/?");
  private static final Pattern PLAIN_GLOB =
      Pattern.compile("(?:[\\w.*-]+/)*([\\w.*-]*(?:\\{[\\w.,-]+}[\\w.*-]*)?)");

  /** One line of a .gitignore. */
  private record IgnoreLine(Path folder, Pattern path, boolean onlyFolders, boolean ignores) {}

  private final Path top;
  private final @Nullable Pattern wanted;
  private final boolean skipsIgnored;
  private final List<Path> found = new ArrayList<>();
  private int left = MAX_ENTRIES;

  private SearchedFiles(Path top, @Nullable Pattern wanted, boolean skipsIgnored) {
    this.skipsIgnored = skipsIgnored;
    this.top = top;
    this.wanted = wanted;
  }

  /**
   * The files' paths within the folder; empty if it is too large or cannot be read.
   *
   * @param glob empty for none. What it matches is searched even if it is ignored.
   * @param skipsIgnored whether the search leaves out .git and what a .gitignore names
   */
  public static Optional<List<Path>> in(Path folder, String glob, boolean skipsIgnored) {
    Matcher plain = PLAIN_GLOB.matcher(glob);
    String name = plain.matches() && !plain.group(1).isEmpty() ? plain.group(1) : "*";
    var search =
        new SearchedFiles(
            folder,
            glob.isEmpty() ? null : Pattern.compile(regex(name), Pattern.CASE_INSENSITIVE),
            skipsIgnored);
    try {
      return search.walk(folder, linesAbove(folder)) ? Optional.of(search.found) : Optional.empty();
    } catch (IOException | DirectoryIteratorException unreadable) {
      return Optional.empty();
    }
  }

  /** Returns false if there are too many entries. */
  private boolean walk(Path folder, @Nullable List<IgnoreLine> inherited) throws IOException {
    List<IgnoreLine> lines = linesIn(folder, inherited);
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (--left < 0) {
          return false;
        }
        boolean isFolder = Files.isDirectory(entry, NOFOLLOW_LINKS);
        boolean matches =
            wanted != null && wanted.matcher(entry.getFileName().toString()).matches();
        if (skipsIgnored
            && !matches
            && (entry.endsWith(".git") || isIgnored(entry, isFolder, lines))) {
          continue;
        }
        if (isFolder && !walk(entry, lines)) {
          return false;
        }
        if (!isFolder && (matches || wanted == null)) {
          found.add(top.relativize(entry));
        }
      }
    }
    return true;
  }

  private static boolean isIgnored(Path entry, boolean isFolder, @Nullable List<IgnoreLine> lines) {
    for (IgnoreLine line : lines == null ? List.<IgnoreLine>of() : lines.reversed()) {
      if ((isFolder || !line.onlyFolders())
          && line.path().matcher(line.folder().relativize(entry).toString()).matches()) {
        return line.ignores();
      }
    }
    return false;
  }

  private static @Nullable List<IgnoreLine> linesAbove(Path folder) throws IOException {
    Path parent = folder.getParent();
    return parent == null ? null : linesIn(parent, linesAbove(parent));
  }

  /** The lines that hold in a folder; null where none counts, as outside a repository. */
  private static @Nullable List<IgnoreLine> linesIn(Path folder, @Nullable List<IgnoreLine> above)
      throws IOException {
    List<IgnoreLine> lines = Files.exists(folder.resolve(".git")) ? List.of() : above;
    if (lines == null || OTHER_LISTS.stream().map(folder::resolve).anyMatch(Files::exists)) {
      return null;
    }
    Path file = folder.resolve(".gitignore");
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return lines;
    }
    List<IgnoreLine> all = new ArrayList<>(lines);
    new String(Files.readAllBytes(file), UTF_8)
        .lines()
        .forEach(line -> parse(folder, line).ifPresent(all::add));
    return all;
  }

  private static Optional<IgnoreLine> parse(Path folder, String line) {
    boolean ignores = !line.startsWith("!");
    String text = line.substring(ignores ? 0 : 1).stripTrailing();
    boolean anyDepth = text.startsWith("**/") || !text.replaceFirst("/$", "").contains("/");
    String path = text.replaceFirst("^\\*\\*/", "");
    if (path.length() > 200
        || !PLAIN_LINE.matcher(path).matches()
        || path.contains("**")
        || path.split("\\*", -1).length > 4) {
      return ignores
          ? Optional.empty()
          : Optional.of(new IgnoreLine(folder, Pattern.compile("(?s).*"), false, false));
    }
    String regex = (anyDepth ? "(?s:.*/)?" : "") + regex(path.replaceAll("^/|/$", ""));
    return Optional.of(new IgnoreLine(folder, Pattern.compile(regex), path.endsWith("/"), ignores));
  }

  /** A glob with many stars would take long to match, so it stands for every name. */
  private static String regex(String glob) {
    return glob.split("\\*+", -1).length > 4
        ? "[^/]*"
        : glob.replaceAll("[.+]", "\\\\$0")
            .replaceAll("\\*+", "[^/]*")
            .replace("{", "(?:")
            .replace(',', '|')
            .replace('}', ')');
  }
}
