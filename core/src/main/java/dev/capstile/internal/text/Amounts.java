package dev.capstile.internal.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a number with a unit. A mistake is an {@link IllegalArgumentException} whose message
 * continues a sentence about the value ("must be …") and never quotes it.
 */
public final class Amounts {
  private static final String NUMBER = "(\\d{1,12}(?:\\.\\d{1,9})?)";
  private static final Pattern SIZE = Pattern.compile(NUMBER + "\\h*([a-z]*)");
  private static final Pattern DURATION_PART =
      Pattern.compile("\\G" + NUMBER + "\\h*([a-z]++)(?:,?\\h*(?:and\\h+)?(?=\\d))?");

  /** To some programs {@code 1M} is a month, and to others a minute. */
  private static final Pattern CAPITAL_M = Pattern.compile("[\\d.]*\\h*M");

  /** Millions of years, and small enough that adding it to a time cannot overflow. */
  private static final BigDecimal MAX = BigDecimal.TEN.pow(18);

  private static final long DAY = Duration.ofDays(1).toMillis();

  private static final Map<String, Long> MILLISECONDS =
      bySpelling(
          Map.ofEntries(
              Map.entry("ms msec msecs millis millisecond milliseconds", 1L),
              Map.entry("s sec secs second seconds", 1_000L),
              Map.entry("m min mins minute minutes", 60_000L),
              Map.entry("h hr hrs hour hours", 3_600_000L),
              Map.entry("d day days", DAY),
              Map.entry("w wk wks week weeks", 7 * DAY),
              Map.entry("mo month months", 30 * DAY),
              Map.entry("y yr yrs year years", 365 * DAY)));

  private static final Map<String, Long> BYTES =
      bySpelling(
          Map.of(
              "b byte bytes", 1L,
              "k kb kilobyte kilobytes", 1_000L,
              "m mb megabyte megabytes", 1_000_000L,
              "g gb gigabyte gigabytes", 1_000_000_000L,
              "ki kib", 1L << 10,
              "mi mib", 1L << 20,
              "gi gib", 1L << 30));

  private Amounts() {}

  /**
   * A positive duration such as {@code 30s}, {@code 1 day}, {@code 1h30m} or {@code PT1H}. A month
   * is 30 days, and a year 365.
   */
  public static Duration duration(String text) {
    if (isMinutesOrMonths(text)) {
      throw new IllegalArgumentException(
          "could be minutes or months; write the unit out, as in 1min or 1 month");
    }
    String lower = text.strip().toLowerCase(Locale.ROOT);
    return Duration.ofMillis(
        positive(
            lower.startsWith("p") ? isoMillis(lower) : millis(lower),
            "a duration above zero, such as 500ms, 30s, 5min, 1h30m or 7 days"));
  }

  /** Whether the text is a duration whose only unit is a capital M. */
  public static boolean isMinutesOrMonths(String text) {
    return CAPITAL_M.matcher(text.strip()).matches();
  }

  /** A positive size such as {@code 1MiB} or {@code 1.5 MB}, in bytes. */
  public static long size(String text) {
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    return positive(
        size.matches()
            ? times(size.group(1), size.group(2).isEmpty() ? 1 : unit(BYTES, size.group(2)))
            : BigDecimal.ZERO,
        "a size above zero, such as 512KiB or 10 MB");
  }

  /** The sum of the parts, which go from the largest unit to the smallest; zero if malformed. */
  private static BigDecimal millis(String text) {
    BigDecimal sum = BigDecimal.ZERO;
    Set<Long> units = new HashSet<>();
    int end = 0;
    for (Matcher part = DURATION_PART.matcher(text); part.find(); end = part.end()) {
      long unit = unit(MILLISECONDS, part.group(2));
      // The order tells minutes from a month that was written as m, as in 1m15d.
      if (unit == 0 || units.stream().anyMatch(earlier -> earlier <= unit)) {
        return BigDecimal.ZERO;
      }
      units.add(unit);
      sum = sum.add(times(part.group(1), unit));
    }
    return end == text.length() ? sum : BigDecimal.ZERO;
  }

  private static BigDecimal isoMillis(String text) {
    try {
      return BigDecimal.valueOf(Duration.parse(text).toMillis());
    } catch (DateTimeParseException | ArithmeticException e) {
      return BigDecimal.ZERO;
    }
  }

  private static long unit(Map<String, Long> units, String spelling) {
    return units.getOrDefault(spelling, 0L);
  }

  private static BigDecimal times(String number, long unit) {
    if (number.matches("[1-9]\\d{0,2}\\.\\d{3}")) {
      throw new IllegalArgumentException(
          "has a point that could separate thousands; write 1500 or 1.5, not 1.500");
    }
    return new BigDecimal(number).multiply(BigDecimal.valueOf(unit));
  }

  private static long positive(BigDecimal amount, String expected) {
    if (amount.compareTo(BigDecimal.ONE) < 0 || amount.compareTo(MAX) > 0) {
      throw new IllegalArgumentException("must be " + expected);
    }
    return amount.longValue();
  }

  private static Map<String, Long> bySpelling(Map<String, Long> units) {
    Map<String, Long> spelt = new HashMap<>();
    units.forEach(
        (spellings, unit) -> {
          for (String spelling : spellings.split(" ", -1)) {
            spelt.put(spelling, unit);
          }
        });
    return Map.copyOf(spelt);
  }
}
