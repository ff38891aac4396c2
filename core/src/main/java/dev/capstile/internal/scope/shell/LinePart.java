package dev.capstile.internal.scope.shell;

import dev.capstile.internal.scope.Resource;
import org.jspecify.annotations.Nullable;

/** One thing that a shell line does, or may do. */
public sealed interface LinePart {
  /** How sure it is that the line does a thing. */
  enum Certainty {
    /** The shell itself does it. */
    DONE,
    /** A program that is known to do it has it as an operand. */
    OPERAND,
    /** A word of the line may mean it. */
    POSSIBLE
  }

  /** Runs a {@code command:} or sets an {@code env:} resource; null if it could run anything. */
  record Runs(@Nullable Resource resource, Certainty certainty) implements LinePart {}

  /** Runs one of Capstile's own commands that only an operator may use. */
  record RunsOperatorCommand(Resource command) implements LinePart {}

  /**
   * Reads or writes a file.
   *
   * @param path absolute, and with any {@code ..} that the line has; null if it could be any file
   * @param withContent whether all that a folder holds is moved or changed with it
   */
  record OpensFile(@Nullable String path, boolean writes, boolean withContent, Certainty certainty)
      implements LinePart {}

  /**
   * Reads or writes files that lie in a folder.
   *
   * @param path absolute, and with any {@code ..} that the line has
   * @param spelt the same as the program is given it
   * @param relative the same from the program's working folder; empty for that folder itself
   */
  record WalksFolder(
      String path, String spelt, String relative, FileSelection selection, boolean writes)
      implements LinePart {}

  /** Passes a web address to a program. */
  record OpensUrl(String url) implements LinePart {}
}
