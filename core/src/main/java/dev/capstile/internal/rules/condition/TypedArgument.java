package dev.capstile.internal.rules.condition;

import java.util.List;

/**
 * An argument that a condition or a limit takes to be of one type.
 *
 * @param path the names on the way to it, with {@link #ELEMENT} for a step into a list
 */
public record TypedArgument(List<String> path, JsonType type) {
  /** In a path, any element of a list. */
  public static final String ELEMENT = "[]";

  /** The types of JSON's plain values. */
  public enum JsonType {
    NUMBER,
    BOOLEAN,
    STRING
  }
}
