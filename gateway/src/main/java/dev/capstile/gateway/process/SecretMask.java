package dev.capstile.gateway.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.RawJson;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes given secrets out of text and JSON values, also where they are {@link EscapedCharacter
 * escaped} or in Base64. It reads its input once, and returns that very object if it holds no
 * secret. Immutable.
 */
public final class SecretMask {
  /** Shorter values are switches such as {@code true}; masking them would only garble the text. */
  public static final int MIN_LENGTH = 6;

  private static final String STARS = "***";

  /** One way to write a secret, and what takes its place. */
  private record Spelling(String text, String replacement) {}

  /** Longest first, so that a secret that holds another is masked whole. */
  private final List<Spelling> spellings;

  /** The first two characters of each spelling, which rule out nearly every place in a text. */
  private final BitSet openings = new BitSet();

  private final Map<Character, List<Spelling>> byFirst = new LinkedHashMap<>();

  /** Ignores those that are shorter than {@link #MIN_LENGTH}. */
  public SecretMask(Collection<String> secrets) {
    spellings =
        secrets.stream()
            .filter(secret -> secret.length() >= MIN_LENGTH)
            .flatMap(SecretMask::spellingsOf)
            .distinct()
            .sorted(Comparator.comparingInt(spelling -> -spelling.text.length()))
            .toList();
    for (Spelling spelling : spellings) {
      openings.set(pair(spelling.text.charAt(0), spelling.text.charAt(1)));
      byFirst.computeIfAbsent(spelling.text.charAt(0), _ -> new ArrayList<>()).add(spelling);
    }
  }

  /** Whether there is nothing to mask. */
  public boolean isEmpty() {
    return spellings.isEmpty();
  }

  /** The text without its secrets. */
  public String mask(String text) {
    StringBuilder masked = null;
    int copied = 0;
    for (int at = 0; !isEmpty() && at + MIN_LENGTH <= text.length(); at++) {
      Found found = find(text, at);
      if (found != null) {
        masked = masked == null ? new StringBuilder(text.length()) : masked;
        masked.append(text, copied, at).append(found.spelling.replacement);
        copied = found.end;
        at = copied - 1;
      }
    }
    return masked == null ? text : masked.append(text, copied, text.length()).toString();
  }

  /** A parsed value without its secrets, in keys too. Only the parts that held one are copied. */
  public @Nullable Object maskJson(@Nullable Object value) {
    return switch (isEmpty() ? null : value) {
      case String text -> mask(text);
      case Number number -> maskNumber(number);
      case RawJson raw -> raw.mapText(this::mask);
      case List<?> list -> maskList(list);
      case Map<?, ?> object -> maskObject(Json.asObject(object));
      case null, default -> value;
    };
  }

  /** The length of the longest spelling that needs no escape. */
  int longest() {
    return isEmpty() ? 0 : spellings.getFirst().text.length();
  }

  private Object maskNumber(Number number) {
    String digits = number.toString();
    String masked = mask(digits);
    return masked.equals(digits) ? number : masked;
  }

  @SuppressWarnings("ReferenceEquality") // The same object means that nothing was masked.
  private List<?> maskList(List<?> list) {
    List<@Nullable Object> copy = null;
    int index = 0;
    for (Object element : list) {
      Object masked = maskJson(element);
      if (masked != element) {
        copy = copy == null ? new ArrayList<>(list) : copy;
        copy.set(index, masked);
      }
      index++;
    }
    return copy == null ? list : copy;
  }

  @SuppressWarnings("ReferenceEquality") // The same object means that nothing was masked.
  private Map<String, @Nullable Object> maskObject(Map<String, @Nullable Object> object) {
    Map<String, @Nullable Object> copy = null;
    int unchanged = 0;
    for (var member : object.entrySet()) {
      String key = mask(member.getKey());
      Object value = maskJson(member.getValue());
      if (copy == null && key.equals(member.getKey()) && value == member.getValue()) {
        unchanged++;
      } else {
        copy = copy == null ? firstMembers(object, unchanged) : copy;
        copy.put(key, value);
      }
    }
    return copy == null ? object : copy;
  }

  private static Map<String, @Nullable Object> firstMembers(
      Map<String, @Nullable Object> object, int count) {
    Map<String, @Nullable Object> first = new LinkedHashMap<>();
    object.entrySet().stream()
        .limit(count)
        .forEach(member -> first.put(member.getKey(), member.getValue()));
    return first;
  }

  private record Found(Spelling spelling, int end) {}

  private @Nullable Found find(String text, int at) {
    char first = text.charAt(at);
    Found found = mayOpen(first, text, at + 1) ? findAmong(byFirst.get(first), text, at) : null;
    EscapedCharacter escape = found == null ? EscapedCharacter.at(text, at) : null;
    return escape != null && mayOpen(escape.meaning(), text, escape.end())
        ? findAmong(byFirst.get(escape.meaning()), text, at)
        : found;
  }

  /** Whether a spelling may start with {@code first} and the character at {@code next}. */
  private boolean mayOpen(char first, String text, int next) {
    if (next == text.length()) {
      return false;
    }
    EscapedCharacter second = EscapedCharacter.at(text, next);
    return openings.get(pair(first, text.charAt(next)))
        || (second != null && openings.get(pair(first, second.meaning())))
        || first == '\\'; // It may be doubled.
  }

  private static @Nullable Found findAmong(
      @Nullable List<Spelling> candidates, String text, int at) {
    for (int i = 0; candidates != null && i < candidates.size(); i++) {
      String wanted = candidates.get(i).text;
      int end = text.startsWith(wanted, at) ? at + wanted.length() : escapedEnd(wanted, text, at);
      if (end >= 0 && !isInLongerNumber(wanted, text, at, end)) {
        return new Found(candidates.get(i), end);
      }
    }
    return null;
  }

  /** Where {@code wanted} ends if it starts here with any of its characters escaped; else -1. */
  private static int escapedEnd(String wanted, String text, int from) {
    int at = from;
    for (int i = 0; i < wanted.length(); i++) {
      if (at == text.length()) {
        return -1;
      }
      EscapedCharacter escape = EscapedCharacter.at(text, at);
      if (escape != null && escape.meaning() == wanted.charAt(i)) {
        at = escape.end();
      } else if (text.charAt(at++) != wanted.charAt(i)) {
        return -1;
      } else if (wanted.charAt(i) == '\\' && !wanted.startsWith("\\", i + 1)) {
        // JSON doubles a backslash each time that it is written.
        for (int n = 0; n < EscapedCharacter.MAX_BACKSLASHES && text.startsWith("\\", at); n++) {
          at++;
        }
      }
    }
    return at;
  }

  /** A PIN turns up by chance inside ids and times. The digits of {@code %20} do not count. */
  private static boolean isInLongerNumber(String wanted, String text, int from, int end) {
    boolean digitBefore =
        from > 0 && Character.isDigit(text.charAt(from - 1)) && !text.startsWith("%", from - 3);
    boolean digitAfter = end < text.length() && Character.isDigit(text.charAt(end));
    return (digitBefore || digitAfter) && wanted.chars().allMatch(Character::isDigit);
  }

  private static int pair(char first, char second) {
    return (first & 0xFF) << 8 | (second & 0xFF);
  }

  private static Stream<Spelling> spellingsOf(String secret) {
    // An escape stands for one character, but a URL has several for one that is not ASCII.
    String inUrl = URLEncoder.encode(secret, UTF_8);
    return Stream.concat(
        Stream.of(secret, inUrl, inUrl.replace("+", "%20"), URLEncoder.encode(inUrl, UTF_8))
            .map(text -> new Spelling(text, STARS)),
        IntStream.range(0, 3).boxed().flatMap(offset -> inBase64(secret.getBytes(UTF_8), offset)));
  }

  /** Stars take the secret's place in Base64 too, so that a blob that held it still decodes. */
  private static Stream<Spelling> inBase64(byte[] secret, int offset) {
    byte[] stars = new byte[secret.length];
    Arrays.fill(stars, (byte) '*');
    String text = base64(secret, offset);
    return Stream.of(text, text.replace('+', '-').replace('/', '_'))
        .map(spelt -> new Spelling(spelt, base64(stars, offset)));
  }

  /** The characters that only these bytes decide, if {@code offset} others come before them. */
  private static String base64(byte[] bytes, int offset) {
    byte[] shifted = new byte[offset + bytes.length];
    System.arraycopy(bytes, 0, shifted, offset, bytes.length);
    return Base64.getEncoder()
        .encodeToString(shifted)
        .substring(Math.ceilDiv(offset * 8, 6), shifted.length * 8 / 6);
  }
}
