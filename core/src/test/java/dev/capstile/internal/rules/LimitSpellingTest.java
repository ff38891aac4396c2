package dev.capstile.internal.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.Origin;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitSpellingTest {
  private static final Origin ORIGIN = new Origin("capstile.yaml", 7);

  /** The right-hand text names the stored counter, so it must never change. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          100 per 24h; 100 per day
          100 calls per 30d; 100 per 30 days
          5 per 10m each actor; 5 per 10 minutes for each actor
          5 per 14 days; 5 per 2 weeks
          5 per 1500ms; 5 per 1500ms
          1.500 of args.amount per run; 1.5 of args.amount per run
          100/day; 100 per day
          100 / d; 100 per day
          100 requests/min; 100 per minute
          100 a day; 100 per day
          100 daily for each actor; 100 per day for each actor
          1,000 per month; 1000 per 30 days
          3 times every 1h30m; 3 per 90 minutes
          20 per 1 day per actorId; 20 per day for each actor
          1,000.50 of amount/week; 1000.5 of amount per week
          """)
  void aLimitIsReadAsPeopleTypeIt(String typed, String meant) {
    assertThat(Limit.parse(typed, ORIGIN)).hasToString(meant);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          1 per 1M; minutes or months
          1/M; minutes or months
          1.000 per day; with no point
          1,500 of amount per day; such as 1000 or 99.50
          500 EUR per day; 500 of amount per day
          20 per day, 100 per week; a limit
          """)
  void anAmbiguousLimitDoesNotLoad(String typed, String advice) {
    assertThatThrownBy(() -> Limit.parse(typed, ORIGIN))
        .hasMessageContaining("capstile.yaml:7")
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          {"amount": 7}; 7
          {"args": {"amount": 7}}; 7
          {"amount": 7, "args": {"amount": 1}}; 7
          {"amount": 1, "args": {"amount": 7}}; 7
          {"amount": "all", "args": {"amount": 1}};
          {};
          """)
  void aSumMayNameItsArgumentAsAConditionDoes(String args, @Nullable BigDecimal amount) {
    Limit limit = Limit.parse("500 of args.amount per day", ORIGIN);

    assertThat(limit.amountOf(Json.asObject(Json.parse(args)))).isEqualTo(amount);
  }
}
