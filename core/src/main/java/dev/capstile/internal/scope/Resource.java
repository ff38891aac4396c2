package dev.capstile.internal.scope;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One thing that a call touches. Every segment is literal: a {@code *} in it is a star.
 *
 * <p>A {@code file} resource has the segments of its absolute real path, in Unicode form NFC. A
 * {@code url} resource has its scheme, its host, its port (also when that is the default one) and
 * then its decoded path segments; it never holds a user, a query or a fragment.
 *
 * @param caseless bit {@code i} is set if segment {@code i} names the same thing in any letter
 *     case; the last bit also stands for all later segments
 */
public record Resource(String type, List<String> segments, long caseless) {
  /** The type of files and folders. */
  public static final String FILE = "file";

  /** The type of web addresses. */
  public static final String URL = "url";

  /** The type of shell commands: the program and each argument are a segment. */
  public static final String COMMAND = "command";

  /** The type of environment variables that a command sets. */
  public static final String ENV = "env";

  /** Stands in a command's word for text that is not known before it runs. No word can hold it. */
  public static final String UNKNOWN_TEXT = "\0";

  /** The same, where the word may turn into any number of words. */
  public static final String UNKNOWN_WORDS = UNKNOWN_TEXT + UNKNOWN_TEXT;

  /** The last segment of an {@link #abridged} command that had more. */
  public static final String OMITTED = "…";

  /** How many segments a URL's scheme, host and port are. */
  public static final int URL_ORIGIN = 3;

  private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][a-z-]{0,15}");

  public Resource {
    segments = List.copyOf(segments);
  }

  /** A resource in which letter case always matters. */
  public Resource(String type, List<String> segments) {
    this(type, segments, 0);
  }

  /** Whether a scope matches the segment at {@code index} in any letter case. */
  public boolean ignoresCase(int index) {
    return (caseless & caselessBit(index)) != 0;
  }

  /** The bit of {@link #caseless} that stands for the segment at {@code index}. */
  public static long caselessBit(int index) {
    return 1L << Math.min(index, Long.SIZE - 1);
  }

  /** A file's name in the Unicode form that resources have. */
  public static String nfc(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  /** The one spelling that all spellings of this resource share. */
  public Resource folded() {
    List<String> folded =
        IntStream.range(0, segments.size())
            .mapToObj(i -> ignoresCase(i) ? CaseFold.of(segments.get(i)) : segments.get(i))
            .toList();
    return new Resource(type, folded, caseless);
  }

  /**
   * As much of this resource as may be kept or told. A command's arguments may hold a secret, so
   * only its program and what looks like a subcommand stay, and {@code …} stands for the rest.
   */
  public Resource abridged() {
    if (!type.equals(COMMAND) || segments.size() < 2) {
      return this;
    }
    List<String> words = Subcommands.withoutHarmlessOptions(segments);
    boolean keepsSecond =
        words.getFirst().equals(".")
            || words.get(1).equals("--version")
            || words.get(1).equals("--help")
            || (Subcommands.mayHaveOne(words.getFirst())
                && SUBCOMMAND.matcher(words.get(1)).matches());
    int kept = keepsSecond ? 2 : 1;
    return new Resource(
        type,
        kept == words.size()
            ? words
            : Stream.concat(words.stream().limit(kept), Stream.of(OMITTED)).toList());
  }

  /** Whether a command's word holds text that is not known before it runs. */
  public static boolean isUnknown(String word) {
    return word.contains(UNKNOWN_TEXT);
  }

  /** The {@link #abridged} resource, as a user would write it. */
  @Override
  public String toString() {
    return switch (type) {
      case FILE -> "file:/" + String.join("/", segments);
      case URL ->
          "url:" + origin() + "/" + String.join("/", segments.subList(URL_ORIGIN, segments.size()));
      default -> type + ":" + String.join("/", abridged().segments);
    };
  }

  private String origin() {
    String scheme = segments.get(0);
    String port = segments.get(2);
    return scheme + "://" + segments.get(1) + (port.equals(defaultPort(scheme)) ? "" : ":" + port);
  }

  /** The port of a URL that names none; empty for a scheme that has no default. */
  public static String defaultPort(String scheme) {
    return switch (scheme) {
      case "http", "ws" -> "80";
      case "https", "wss" -> "443";
      default -> "";
    };
  }
}
