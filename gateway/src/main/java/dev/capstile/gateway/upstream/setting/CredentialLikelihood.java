package dev.capstile.gateway.upstream.setting;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How likely a setting is to be a credential, going by its name or by where it comes from. */
enum CredentialLikelihood {
  /** Such as a region or an id. */
  NONE,

  /** A credential if it looks like a generated key. */
  POSSIBLE,

  /** A credential unless it is made of ordinary words and numbers. */
  LIKELY,

  CERTAIN;

  /** Generated keys have at least this many characters. */
  private static final int MIN_GENERATED = 16;

  /** A value such as {@code my-secret-value} says what it is; a shorter one names a mode. */
  private static final int MIN_SELF_NAMED = 10;

  private static final Pattern WORD_BREAK = Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])");

  /** These mean a credential wherever they stand in a name. */
  private static final Pattern STRONG_WORD =
      Pattern.compile("(?:token|secret|password|passwd|passphrase|api ?key)\\d*\\b");

  /** These mean one only at its end: compare {@code SHOP_KEY} with {@code KEY_PREFIX}. */
  private static final Pattern WEAK_WORD =
      Pattern.compile(
          "\\b(?:key|pass|pwd|pat|pin|jwt|auth|authorization|bearer|credentials?|creds?|cookie"
              + "|session|sig|signature|appid)\\d*\\b");

  private static final Pattern OTHER_KIND_OF_KEY =
      Pattern.compile(
          "\\b(?:project|space|issue|sort|partition|primary|cache|object|public|page|next)"
              + " (?:key|token)$");

  private static final Pattern ORDINARY_LAST_WORD =
      Pattern.compile(
          "\\b(?:ids?|name|user|username|email|owner|org|team|tenant|workspace|account|project"
              + "|url|uri|host|hostname|port|endpoint|domain|server|base|provider|region|zone"
              + "|path|file|dir|folder|bucket|database|db|repo|branch|commit|sha|model|version"
              + "|env|environment|mode|level|type|method|scopes?|audience|issuer|agent|accept)$");

  /** A word, a short number or a date, as in {@code eu-west-1} or {@code application/json}. */
  private static final Pattern ORDINARY_PART =
      Pattern.compile(
          "\\p{Lu}?\\p{Ll}{1,14}(?:\\p{Lu}\\p{Ll}{2,12}){0,3}|\\p{Lu}{1,14}|\\d{1,6}|20\\d{6}|.{0,4}");

  private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** What a name such as {@code SHOP_TOKEN} or {@code X-Tenant-Id} says; empty if nothing. */
  static Optional<CredentialLikelihood> ofName(String name) {
    String words = words(name);
    boolean ordinary = ORDINARY_LAST_WORD.matcher(words).find();
    if (OTHER_KIND_OF_KEY.matcher(words).find()) {
      return Optional.of(NONE);
    }
    if (STRONG_WORD.matcher(words).find()) {
      return Optional.of(ordinary ? LIKELY : CERTAIN);
    }
    if (WEAK_WORD.matcher(words).find()) {
      // In a query or a body, a bare "key" is as often the name of a record.
      boolean last = WEAK_WORD.matcher(words.substring(words.lastIndexOf(' ') + 1)).matches();
      return Optional.of(last && !name.equals("key") ? CERTAIN : LIKELY);
    }
    return ordinary ? Optional.of(NONE) : Optional.empty();
  }

  /** Whether a value of this secrecy counts as a credential. */
  boolean covers(String value) {
    return switch (this) {
      case NONE -> false;
      case POSSIBLE ->
          value.length() >= MIN_GENERATED && !value.contains(" ") && !isOrdinary(value);
      case LIKELY ->
          !isOrdinary(value)
              || (value.length() >= MIN_SELF_NAMED && STRONG_WORD.matcher(words(value)).find());
      case CERTAIN -> true;
    };
  }

  static boolean isOrdinary(String value) {
    return Stream.of(PUNCTUATION.split(value, -1)).allMatch(ORDINARY_PART.asMatchPredicate());
  }

  private static String words(String name) {
    return WORD_BREAK.matcher(name).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
  }
}
