package dev.capstile.internal.mapping;

import java.util.Set;

/**
 * Which of a call's top-level arguments reach its tool.
 *
 * @param templated those that the tool's request or command line is built from
 * @param others whether all the others are passed on too
 */
public record SentArguments(Set<String> templated, boolean others) {
  /** For a tool that gets the arguments as they are. */
  public static final SentArguments ALL = new SentArguments(Set.of(), true);

  public SentArguments {
    templated = Set.copyOf(templated);
  }
}
