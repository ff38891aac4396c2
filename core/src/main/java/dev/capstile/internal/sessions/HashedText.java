package dev.capstile.internal.sessions;

import dev.capstile.internal.json.JsonHash;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Text as a session keeps it: a short keyed hash for each word or value. That is enough to tell
 * whether a value stands in it, and nobody without the ledger's key can read it.
 */
record HashedText(String stored, JsonHash hash) {
  /** 48 bits. Callers lack the key, so they cannot search for a collision. */
  private static final int DIGITS = 12;

  private static final int WIDTH = DIGITS + 1;

  /** Keeps the last word of one text and the first of the next from reading as one value. */
  private static final String GAP = "-".repeat(DIGITS) + " ";

  /** No name or address has more words. */
  private static final int MAX_VALUE_WORDS = 16;

  /** Whether the value was added, or stands whole in a text that was. */
  boolean has(String value) {
    if (stored.isEmpty()) {
      return false;
    }
    List<String> words = TextValues.words(value).toList();
    return stored.contains(entry(String.join(" ", words)))
        || (words.size() > 1
            && words.size() <= MAX_VALUE_WORDS
            && stored.contains(entries(words.stream())));
  }

  /** With a value that counts only as a whole. */
  HashedText withValue(String value) {
    String entry = entry(TextValues.spelling(value));
    return stored.contains(entry) ? this : new HashedText(stored + entry, hash);
  }

  /** With a text in which any run of words counts. Only its first {@code maxWords} are read. */
  HashedText withText(String text, int maxWords) {
    String run = entries(TextValues.words(text).limit(maxWords));
    if (stored.contains(run)) {
      return this;
    }
    String parts =
        TextValues.split(text)
            .limit(maxWords)
            .flatMap(TextValues::partsOf)
            .distinct()
            .limit(maxWords)
            .map(part -> entry(part) + GAP)
            .collect(Collectors.joining());
    return new HashedText(stored + parts + run + GAP, hash);
  }

  int size() {
    return stored.length() / WIDTH;
  }

  /** What is stored of the newest entries. */
  String last(int entries) {
    return stored.substring(Math.max(0, size() - entries) * WIDTH);
  }

  private String entries(Stream<String> words) {
    return words.map(this::entry).collect(Collectors.joining());
  }

  private String entry(String spelling) {
    return hash.of(spelling).substring(0, DIGITS) + " ";
  }
}
