package dev.capstile.app.cli.common;

import dev.capstile.internal.text.Instants;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --since} and {@code --until}. */
public final class TimeOptions {
  private static final String FORMS = "2027-01-31T09:00:00Z, a date in UTC, or 2h for 2h ago";
  private static final Pattern AGO =
      Pattern.compile("(?i)([\\d.]+\\h*\\p{Alpha}.*?|P.*?)(?: ago)?");

  /** From {@code since} and before {@code until}; null leaves a side open. */
  public record Period(@Nullable Instant since, @Nullable Instant until) {}

  @Option(names = "--since", paramLabel = "TIME", description = "From this time on: " + FORMS + ".")
  @Nullable String since;

  @Option(names = "--until", paramLabel = "TIME", description = "Before this time.")
  @Nullable String until;

  /** The time that the flags name. */
  public Period period(Instant now) {
    Instant from = since == null ? null : time("--since", since, now);
    Instant to = until == null ? null : time("--until", until, now);
    if (from != null && to != null && !from.isBefore(to)) {
      throw new UsageError("--since must be before --until; a date means the start of that day");
    }
    return new Period(from, to);
  }

  /** A flag's value as a time, or as a length of time ago. */
  public static Instant time(String flag, String text, Instant now) {
    Matcher ago = AGO.matcher(text.strip());
    if (ago.matches()) {
      return now.minus(UsageError.duration(flag, ago.group(1)));
    }
    if (text.chars().noneMatch(Character::isDigit)) {
      throw new UsageError(flag + " must be a time such as " + FORMS);
    }
    return UsageError.parse(flag, text, Instants::parse);
  }
}
