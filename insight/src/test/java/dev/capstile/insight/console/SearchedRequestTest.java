package dev.capstile.insight.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchedRequestTest {
  private static final SearchedRequest REQUEST =
      SearchedRequest.of(
          List.of("apr_58b71057f245", "9c1e2040-7d3b-4f6a-8e21-5b0c93d7aa14", "nightly-7", "kim"),
          Stream.of("shop__refund", "amount=1003"));

  @ParameterizedTest
  @CsvSource({
    "'', true",
    "1003 REFUND, true",
    "night kim, true",
    "1003 lou, false",
    "1057, false",
    "2040, false",
    "apr_58b7, true",
    "58B71057F245 1003, true",
    "9c1e2040, true"
  })
  void aShortWordIsNotFoundInARandomId(String search, boolean found) {
    assertThat(REQUEST.matches(search)).isEqualTo(found);
  }
}
