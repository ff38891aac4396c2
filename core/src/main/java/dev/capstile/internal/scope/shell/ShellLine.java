package dev.capstile.internal.scope.shell;

import java.nio.file.Path;
import java.util.List;

/** Takes a shell line apart. It may read the disk, and changes nothing. */
public final class ShellLine {
  /** Linux passes no longer argument to {@code bash -c}. */
  public static final int MAX_LENGTH = 131_072;

  /** Far deeper than anyone writes, and shallow enough for any thread's stack. */
  public static final int MAX_DEPTH = 64;

  /** Each command is decided by itself, and most words are looked up on disk. */
  static final int MAX_COMMANDS = 1_000;

  static final int MAX_WORDS = 10_000;

  private ShellLine() {}

  /**
   * All that the line does, in its order and without repeats.
   *
   * @param folder where the line starts
   * @throws LineTooLarge if the line is past a limit
   */
  public static List<LinePart> read(String line, Path folder) {
    LineTooLarge.check(line.length(), MAX_LENGTH, "characters");
    return new LineWalker()
        .partsOf(line, new WorkingFolders(List.of(folder.toAbsolutePath()), false));
  }
}
