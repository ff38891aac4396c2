package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The folders in which the shell may be at some point of a line.
 *
 * @param known absolute; none where no run of the line gets to
 * @param orElsewhere whether it may be in any other folder too
 */
record WorkingFolders(List<Path> known, boolean orElsewhere) {
  static final WorkingFolders NONE = new WorkingFolders(List.of(), false);

  /** Each {@code cd} that may fail doubles them. */
  private static final int MAX_KNOWN = 8;

  WorkingFolders or(WorkingFolders other) {
    List<Path> both = Stream.concat(known.stream(), other.known.stream()).distinct().toList();
    return new WorkingFolders(
        both.stream().limit(MAX_KNOWN).toList(),
        orElsewhere || other.orElsewhere || both.size() > MAX_KNOWN);
  }

  WorkingFolders orAnywhere() {
    return new WorkingFolders(known, true);
  }

  /** Where {@code cd} leads if it succeeds. Unlike the kernel, it takes {@code ..} off the text. */
  WorkingFolders enter(Word target) {
    if (!isSure(target) || target.marked().equals("-")) {
      return orAnywhere();
    }
    try {
      return new WorkingFolders(
          paths(target).stream().map(path -> Path.of(path).normalize()).toList(),
          orElsewhere && isRelative(target));
    } catch (InvalidPathException e) {
      return orAnywhere();
    }
  }

  /** The absolute paths that a word may mean. Marks after its start stay. */
  List<String> paths(Word word) {
    String text = word.marked();
    if (!isRelative(word)) {
      return List.of(
          text.startsWith("/") ? text : PathResolver.expandHome("~") + text.substring(1));
    }
    String rest = text.indexOf(Word.FOLDER) == 0 ? text.substring(1) : "/" + text;
    return known.stream().map(folder -> folder + rest).toList();
  }

  /** Whether one of its {@link #paths} is on disk. */
  boolean exists(Word word) {
    return paths(word).stream().anyMatch(FileFinder::exists);
  }

  /** Whether the word can mean nothing but its {@link #paths}. */
  boolean pinsDown(Word word) {
    return isSure(word) && !(orElsewhere && isRelative(word));
  }

  private static boolean isSure(Word word) {
    String text = word.marked();
    boolean startsAtFolder = text.indexOf(Word.HOME) == 0 || text.indexOf(Word.FOLDER) == 0;
    return new Word(startsAtFolder ? text.substring(1) : text).isKnown();
  }

  private static boolean isRelative(Word word) {
    String text = word.marked();
    return !text.startsWith("/") && text.indexOf(Word.TILDE) != 0 && text.indexOf(Word.HOME) != 0;
  }
}
