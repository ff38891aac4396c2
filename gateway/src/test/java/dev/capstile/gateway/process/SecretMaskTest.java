package dev.capstile.gateway.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.json.Json;
import dev.capstile.internal.json.LargeJson;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.json.OverBudget;
import dev.capstile.internal.json.RawJson;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretMaskTest {
  @ParameterizedTest
  @ValueSource(strings = {"/k3y+a=b&c", "pa ss\"w\\rd", "100%41sure", "geheim-ü-7", "two\nlines"})
  void aSecretIsFoundHoweverItIsEscaped(String secret) {
    var mask = new SecretMask(List.of(secret));
    String inUrl = URLEncoder.encode(secret, UTF_8);

    assertThat(mask.mask("a " + secret + secret + " z")).isEqualTo("a ****** z");
    assertThat(mask.mask("?k=" + inUrl + "&page=2")).isEqualTo("?k=***&page=2");
    assertThat(mask.mask(URLEncoder.encode(inUrl, UTF_8))).isEqualTo("***");
    assertThat(mask.mask(Json.write(secret))).isEqualTo("\"***\"");
    assertThat(mask.mask(Json.write(Json.write(secret)))).isEqualTo("\"\\\"***\\\"\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%2fk3y%2ba%3db%26c",
        "/k3y%2Ba=b%26c",
        "\\/k3y+a\\u003db\\u0026c",
        "&#x2F;k3y+a=b&amp;c"
      })
  void encodersMayEscapeDifferentCharacters(String spelling) {
    assertThat(new SecretMask(List.of("/k3y+a=b&c")).mask(spelling)).isEqualTo("***");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "a", "an", "ann:"})
  void base64LosesTheSecretAndStillDecodes(String before) {
    var mask = new SecretMask(List.of("s3cret>>>???key"));
    byte[] plain = (before + "s3cret>>>???key and more").getBytes(UTF_8);

    for (byte[] decoded :
        List.of(
            Base64.getDecoder().decode(mask.mask(Base64.getEncoder().encodeToString(plain))),
            Base64.getUrlDecoder()
                .decode(mask.mask(Base64.getUrlEncoder().encodeToString(plain))))) {
      assertThat(new String(decoded, UTF_8))
          .startsWith(before)
          .contains("*".repeat(13))
          .endsWith(" and more");
    }
  }

  @Test
  void rowsThatAreKeptAsTextAreMaskedToo() throws OverBudget {
    String rows = "[" + "{\"n\":1},".repeat(5000) + "{\"next\":\"?key=%s\"}]";
    byte[] sent = rows.formatted("s3cr\\u0065t-key").getBytes(UTF_8);
    Object raw = LargeJson.value(sent, String::isEmpty, new MemoryBudget(1 << 20).reserve("a"));

    assertThat(raw).isInstanceOf(RawJson.class);
    assertThat(Json.write(new SecretMask(List.of("s3cret-key")).maskJson(raw)))
        .isEqualTo(rows.formatted("***"));
  }

  @Test
  void keysAndNumbersAreMaskedAndOnlyWhatHeldASecretIsCopied() {
    var mask = new SecretMask(List.of("s3cret-token", "481516", "true"));
    Object clean = Json.parse("{\"a\":[1,null,true,\"true %\\\\\"],\"id\":94815162}");

    assertThat(mask.maskJson(clean)).isSameAs(clean);
    assertThat(
            mask.maskJson(List.of(clean, Json.parse("{\"a\":1,\"s3cret-token\":481516,\"z\":2}"))))
        .isEqualTo(List.of(clean, Map.of("a", 1, "***", "***", "z", 2)));
  }
}
