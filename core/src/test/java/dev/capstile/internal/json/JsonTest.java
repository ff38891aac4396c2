package dev.capstile.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JsonTest {
  private static final List<String> TEXTS =
      List.of("", "plain", "\u0001\u0002", "\"\\/", "é€😀", "\ud800");
  private static final List<Object> OTHER_SCALARS =
      Arrays.asList(
          null,
          true,
          false,
          -7,
          1L << 40,
          BigInteger.TEN.pow(30),
          new BigDecimal("1.50"),
          new BigDecimal("-1e-400"));

  private final Random random = new Random(1);

  @Test
  void treeBecomesTheValuesThatItsTextParsesTo() {
    values()
        .map(Json::write)
        .forEach(
            text ->
                assertThat(Json.plain(Json.MAPPER.readTree(text)))
                    .as(text)
                    .isEqualTo(Json.parse(text)));
  }

  @Test
  void treeHasAsManyTokensAsItsText() {
    values()
        .forEach(
            value ->
                assertThat(Json.countTokens(Json.tree(value)))
                    .as("%s", value)
                    .isEqualTo(Json.countTokens(Json.write(value).getBytes(UTF_8))));
  }

  @Test
  void valueFitsItsOwnLengthAndNoLess() {
    values()
        .flatMap(
            value ->
                Stream.of(
                    value, Json.tree(value), Json.MAPPER.createObjectNode().putPOJO("a", value)))
        .forEach(
            value -> {
              int length = JsonBytes.of(value).length;
              assertThat(JsonBytes.fits(value, length)).as("%s", value).isTrue();
              assertThat(JsonBytes.fits(value, length - 1)).as("%s", value).isFalse();
            });
  }

  private Stream<Object> values() {
    return Stream.generate(() -> value(3)).limit(500);
  }

  private Object value(int depth) {
    return switch (random.nextInt(depth == 0 ? 2 : 4)) {
      case 0 -> any(TEXTS);
      case 1 -> any(OTHER_SCALARS);
      case 2 -> {
        List<Object> list = new ArrayList<>();
        for (int left = random.nextInt(4); left > 0; left--) {
          list.add(value(depth - 1));
        }
        yield list;
      }
      default -> {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int left = random.nextInt(4); left > 0; left--) {
          object.put(any(TEXTS), value(depth - 1));
        }
        yield object;
      }
    };
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
