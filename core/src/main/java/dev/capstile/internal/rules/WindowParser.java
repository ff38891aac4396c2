package dev.capstile.internal.rules;

import dev.capstile.internal.source.Origin;
import dev.capstile.internal.text.Amounts;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and spells what follows a limit's {@code per}. */
final class WindowParser {
  private static final String RUN = "run";
  private static final Map<String, Duration> UNITS =
      Map.of(
          "second", Duration.ofSeconds(1),
          "minute", Duration.ofMinutes(1),
          "hour", Duration.ofHours(1),
          "day", Duration.ofDays(1),
          "week", Duration.ofDays(7));
  private static final Map<String, String> ADVERBS =
      Map.of(
          "hourly", "hour", "daily", "day", "weekly", "week", "monthly", "month", "yearly", "year");

  private WindowParser() {}

  /** The length of the window; null for a run. */
  static @Nullable Duration parse(String text, Origin origin) {
    String per = text.strip().toLowerCase(Locale.ROOT);
    if (per.equals(RUN)) {
      return null;
    }
    if (Amounts.isMinutesOrMonths(text)) {
      throw origin.error(
          "M could be minutes or months; write 'per minute' or 'per month', 'per 5min' or 'per 5 months'");
    }
    try {
      return Amounts.duration(per.matches("[a-z]+") ? "1 " + ADVERBS.getOrDefault(per, per) : per);
    } catch (IllegalArgumentException e) {
      throw origin.error(
          "a limit is per second, minute, hour, day, week, month, year or run, or per a duration such as 10min or 1h30m");
    }
  }

  /** The one spelling of a window, in the largest unit that divides it. */
  static String spell(@Nullable Duration window) {
    if (window == null) {
      return RUN;
    }
    long millis = window.toMillis();
    return UNITS.entrySet().stream()
        .filter(unit -> millis % unit.getValue().toMillis() == 0)
        .max(Map.Entry.comparingByValue())
        .map(unit -> count(window.dividedBy(unit.getValue()), unit.getKey()))
        .orElse(millis + "ms");
  }

  private static String count(long count, String unit) {
    return count == 1 ? unit : count + " " + unit + "s";
  }
}
