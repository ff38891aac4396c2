package dev.capstile.internal.text;

import java.util.Set;

/** Lets a long set of names be written as one string. */
public final class WordSets {
  private WordSets() {}

  /** The words of a text, which white space separates. None may occur twice. */
  public static Set<String> of(String text) {
    return Set.of(text.split("\\s+"));
  }
}
