package dev.capstile.internal.rules;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.Origin;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How much a rule lets through. {@link #toString} is the short form, which {@link #parse} reads.
 *
 * @param sum the dotted name of the argument that is added up; null if calls are counted
 * @param window how long a charge counts; null if it counts for its run
 */
public record Limit(
    BigDecimal max, @Nullable String sum, @Nullable Duration window, LimitPartition each) {
  private static final Pattern SHORT_FORM =
      Pattern.compile(
          "([^ /]+)(?: (?:calls?|requests?|times?)| of ([^ ]+?))?"
              + "(?: (?:per|every|an?) | ?/ ?| (?=[a-z]+ly\\b))(.+?)"
              + "(?:,? (?:for each|each|per) (\\S+))?",
          Pattern.CASE_INSENSITIVE);

  /** Digits in groups, where the separator cannot be a decimal comma. */
  private static final Pattern GROUPED =
      Pattern.compile("\\d{1,3}(?:(?:_\\d{3})+(?:\\.\\d+)?|(?:,\\d{3})+(?:,\\d{3}|\\.\\d+))");

  /** How a condition names the arguments. */
  private static final String ARGS = "args.";

  private static final Pattern ARGUMENT =
      Pattern.compile("[^\\s.{}\\[\\]]++(?:\\.[^\\s.{}\\[\\]]++)*+");

  public Limit {
    max = max.stripTrailingZeros();
  }

  /** Reads {@code MAX [of ARGUMENT] per WINDOW [for each WHOM]}. */
  public static Limit parse(String text, Origin origin) {
    Matcher form = SHORT_FORM.matcher(text.strip().replaceAll("[\\s\\h]+", " "));
    if (!form.matches()) {
      throw origin.error(
          "write a limit like '20 per day', '5 per 10m for each actor' or '500 of amount per day'");
    }
    return of(form.group(1), form.group(2), form.group(3), form.group(4), origin);
  }

  /** Reads the parts of the long form. */
  public static Limit of(
      String max, @Nullable String sum, String per, @Nullable String each, Origin origin) {
    // Calls are whole, so whoever writes 1.000 probably means a thousand.
    if (sum == null && max.matches("[1-9]\\d{0,2}\\.000")) {
      throw origin.error("write a number of calls with no point, such as 1 or 1000");
    }
    boolean grouped =
        GROUPED.matcher(max).matches() || (sum == null && max.matches("[1-9]\\d{0,2},\\d{3}"));
    BigDecimal most = Quantities.read(grouped ? max.replaceAll("[_,]", "") : max);
    if (most == null || most.signum() < 0) {
      throw origin.error("a limit's maximum must be a number from 0 up, such as 1000 or 99.50");
    }
    if (sum == null && most.scale() > 0) {
      throw origin.error("a limit on calls must be a whole number; a sum must name its argument");
    }
    if (sum != null && !ARGUMENT.matcher(sum).matches()) {
      throw origin.error("a limit sums one argument, named like amount or payment.total");
    }
    return new Limit(
        most,
        sum,
        WindowParser.parse(per, origin),
        each == null ? LimitPartition.AGENT : LimitPartition.parse(each, origin));
  }

  /** The ways to the argument that is added up; none if calls are counted. */
  public List<List<String>> argumentPaths() {
    if (sum == null) {
      return List.of();
    }
    List<String> path = List.of(sum.split("\\.", -1));
    return sum.startsWith(ARGS) ? List.of(path, path.subList(1, path.size())) : List.of(path);
  }

  /**
   * What a call with these arguments adds to the count; null if it gives no number. The sum {@code
   * args.amount} is the argument {@code amount}, as in a condition. But a tool may have an argument
   * that is itself named {@code args}, so the larger counts if a call gives both.
   */
  public @Nullable BigDecimal amountOf(Map<String, @Nullable Object> args) {
    if (sum == null) {
      return BigDecimal.ONE;
    }
    Object asWritten = Json.at(args, sum);
    Object plain = sum.startsWith(ARGS) ? Json.at(args, sum.substring(ARGS.length())) : null;
    if (asWritten == null || plain == null) {
      return Quantities.read(plain == null ? asWritten : plain);
    }
    BigDecimal one = Quantities.read(asWritten);
    BigDecimal other = Quantities.read(plain);
    return one == null || other == null ? null : one.max(other);
  }

  /** What is counted: all of the limit but its maximum. */
  public String measure() {
    return (sum == null ? "" : "of " + sum + " ")
        + "per "
        + WindowParser.spell(window)
        + (each == LimitPartition.AGENT ? "" : " for each " + each.code());
  }

  @Override
  public String toString() {
    return max.toPlainString() + " " + measure();
  }
}
