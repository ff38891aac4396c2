package dev.capstile.internal.scope.shell;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Wildcard;
import dev.capstile.internal.scope.file.DependencyFolders;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the files on disk that the patterns of one line match. */
final class FilePatterns {
  private static final Pattern WILDCARD =
      Pattern.compile(
          "[" + Word.STAR + Word.QUESTION + "]|" + Word.BRACKET + ".*]", Pattern.DOTALL);

  private static final String ANY_DEPTH = "" + Word.STAR + Word.STAR;

  /** How many more entries of folders the line may look at, which takes about a second. */
  private int left = 20_000;

  /** The same for the folders that {@code **} stands for. Past it, the rest are not tried. */
  private int leftForAnyDepth = 5_000;

  private boolean wide;

  void widen() {
    wide = true;
  }

  /** The matches of an absolute path with marks, and perhaps more; empty if there are too many. */
  Optional<List<String>> matches(String pattern) {
    List<String> found = List.of("");
    String[] segments = pattern.substring(1).split("/", -1);
    for (int i = 0; i < segments.length; i++) {
      String segment = segments[i];
      List<String> next = new ArrayList<>();
      for (String folder : found) {
        if (segment.equals(ANY_DEPTH) && (wide || i + 1 < segments.length)) {
          addAtAnyDepth(folder, i + 1 < segments.length, next);
        }
        if (new Word(segment).isPattern()) {
          addEntries(folder, segment, next);
        } else {
          next.add(folder + "/" + segment);
          left--;
        }
      }
      found = next;
    }
    return left < 0 ? Optional.empty() : Optional.of(found);
  }

  /** Zsh, and bash with {@code globstar}, take {@code **} for any number of folders. */
  private void addAtAnyDepth(String top, boolean onlyFolders, List<String> into) {
    var waiting = new ArrayDeque<>(List.of(top));
    while (!waiting.isEmpty() && leftForAnyDepth > 0) {
      String folder = waiting.remove();
      List<String> entries = new ArrayList<>();
      addEntries(folder, "" + Word.STAR, entries);
      into.addAll(onlyFolders ? List.of(folder) : entries);
      leftForAnyDepth -= entries.size();
      entries.stream()
          .filter(entry -> !DependencyFolders.NAMES.contains(entry.substring(folder.length() + 1)))
          .filter(
              entry ->
                  FileFinder.exists(entry) && Files.isDirectory(Path.of(entry), NOFOLLOW_LINKS))
          .forEach(waiting::add);
    }
  }

  private void addEntries(String folder, String pattern, List<String> into) {
    Glob glob =
        Glob.of(
            List.of(WILDCARD.split(pattern, -1)),
            WILDCARD
                .matcher(pattern)
                .results()
                .map(
                    each ->
                        each.group().charAt(0) == Word.QUESTION ? new Wildcard("?") : Wildcard.ANY)
                .toList());
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(Path.of(folder + "/"))) {
      for (Path entry : entries) {
        String name = String.valueOf(entry.getFileName());
        if (--left < 0) {
          return;
        }
        if ((wide || !name.startsWith(".") || pattern.startsWith("."))
            && glob.matches(name, wide)) {
          into.add(folder + "/" + name);
        }
      }
    } catch (IOException | DirectoryIteratorException | InvalidPathException unreadable) {
      // The shell finds nothing there either.
    }
  }
}
