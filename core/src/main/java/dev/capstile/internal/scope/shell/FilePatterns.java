package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Wildcard;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the files on disk that the patterns of one line match. */
final class FilePatterns {
  private static final Pattern WILDCARD =
      Pattern.compile(
          "[" + Word.STAR + Word.QUESTION + "]|" + Word.BRACKET + ".*]", Pattern.DOTALL);

  /** How many more entries of folders the line may look at, which takes about a second. */
  private int left = 20_000;

  /** The matches of an absolute path with marks, and perhaps more; empty if there are too many. */
  Optional<List<String>> matches(String pattern) {
    List<String> found = List.of("");
    for (String segment : pattern.substring(1).split("/", -1)) {
      List<String> next = new ArrayList<>();
      for (String folder : found) {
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
        if ((!name.startsWith(".") || pattern.startsWith(".")) && glob.matches(name, false)) {
          into.add(folder + "/" + name);
        }
      }
    } catch (IOException | DirectoryIteratorException | InvalidPathException unreadable) {
      // The shell finds nothing there either.
    }
  }
}
