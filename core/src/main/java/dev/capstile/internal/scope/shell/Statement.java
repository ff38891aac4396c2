package dev.capstile.internal.scope.shell;

import java.util.List;

/** A shell line's syntax, as far as it decides what runs and in which folder. */
sealed interface Statement {
  /** A program and its arguments. */
  record SimpleCommand(List<Word> words) implements Statement {}

  /**
   * Sets a variable to one of the values.
   *
   * @param explicit whether it is written {@code NAME=value}, and is not a loop's variable
   */
  record Assignment(String name, List<Word> values, boolean explicit) implements Statement {}

  /** Opens a file for a command. */
  record Redirection(Word file, boolean writes) implements Statement {}

  /** An expression that bash calculates. */
  record Arithmetic(String expression) implements Statement {}

  /** A command, after the substitutions, assignments and redirections that it has. */
  record Prepared(List<Statement> effects, Statement body) implements Statement {}

  /** Runs one after the other. */
  record Sequence(List<Statement> steps) implements Statement {}

  /** {@code &&} or {@code ||}: runs only if the step before it in a sequence ended that way. */
  record Conditional(boolean onSuccess, Statement body) implements Statement {}

  /** {@code !}. */
  record Negation(Statement body) implements Statement {}

  /** Runs in a process of its own, so a {@code cd} in it does not last. */
  record Subshell(Statement body) implements Statement {}

  /** A stage of a pipeline that reads what the one before it prints. */
  record Piped(Statement body) implements Statement {}

  /** The parts of an {@code if}, a {@code case} or a loop, each of which may or may not run. */
  record Branches(List<Statement> parts, boolean repeats) implements Statement {}

  /** Something that may run more than the line shows, such as the definition of a function. */
  record Opaque() implements Statement {}
}
