package dev.capstile.internal.scope.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lists the files that a search built on ripgrep may read. It understands only plain globs.
 * Whatever else it meets makes the list longer, never shorter.
 */
public final class SearchedFiles {
  /** Looking at this many takes about a second. */
  private static final int MAX_ENTRIES = 100_000;

  private static final Pattern PLAIN_GLOB =
      Pattern.compile("(?:[\\w.*-]+/)*([\\w.*-]*(?:\\{[\\w.,-]+}[\\w.*-]*)?)");

  private final IgnoreFiles ignoreFiles = IgnoreFiles.ofGit();
  private final Path top;
  private final @Nullable Predicate<List<String>> wanted;
  private final boolean skipsIgnored;
  private final Predicate<Path> matters;
  private final List<Path> found = new ArrayList<>();
  private int left = MAX_ENTRIES;

  private SearchedFiles(Path top, String glob, boolean skipsIgnored, Predicate<Path> matters) {
    Matcher plain = PLAIN_GLOB.matcher(glob);
    String name = plain.matches() && !plain.group(1).isEmpty() ? plain.group(1) : "*";
    this.wanted = glob.isEmpty() ? null : PathGlobs.withBraces(name, true, true);
    this.top = top;
    this.skipsIgnored = skipsIgnored;
    this.matters = matters;
  }

  /**
   * The files' paths within the folder; empty if it is too large or cannot be read.
   *
   * @param glob empty for none. What it matches is searched even if it is ignored.
   * @param skipsIgnored whether the search leaves out .git and what a .gitignore names
   * @param matters whether the files are wanted of a folder that has this path within the top one
   */
  public static Optional<List<Path>> in(
      Path folder, String glob, boolean skipsIgnored, Predicate<Path> matters) {
    var search = new SearchedFiles(folder, glob, skipsIgnored, matters);
    try {
      return search.walk(folder) ? Optional.of(search.found) : Optional.empty();
    } catch (IOException | DirectoryIteratorException unreadable) {
      return Optional.empty();
    }
  }

  /** Returns false if there are too many entries. */
  private boolean walk(Path folder) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        if (--left < 0) {
          return false;
        }
        boolean isFolder = Files.isDirectory(entry, NOFOLLOW_LINKS);
        boolean matches = wanted != null && wanted.test(List.of(entry.getFileName().toString()));
        if (skipsIgnored
            && !matches
            && (entry.endsWith(".git") || ignoreFiles.ignores(entry, isFolder))) {
          continue;
        }
        if (isFolder && matters.test(top.relativize(entry)) && !walk(entry)) {
          return false;
        }
        if (!isFolder && (matches || wanted == null)) {
          found.add(top.relativize(entry));
        }
      }
    }
    return true;
  }
}
