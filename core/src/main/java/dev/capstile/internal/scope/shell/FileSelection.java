package dev.capstile.internal.scope.shell;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which files of a folder one command reads. In doubt it reads more, never less.
 *
 * @param takes whether it reads a file, or enters a folder
 * @param exclusion null if the program cannot be told to leave something out
 */
public record FileSelection(
    Predicate<FolderEntry> takes, boolean followsLinks, @Nullable Exclusion exclusion) {

  /** Takes all that a folder holds, and cannot be told otherwise. */
  static FileSelection everything(boolean followsLinks) {
    return new FileSelection(entry -> true, followsLinks, null);
  }

  /**
   * How a program is told to leave something out.
   *
   * @param file the words for a file, with {@code %s} for a glob of its name
   * @param folder the same for a folder
   * @param where the place in the command at which they work
   */
  public record Exclusion(String file, String folder, String where) {}
}
