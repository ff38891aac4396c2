package dev.capstile.service.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here is looked up or connected to. */
class MachineProxyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a.example            | https://A.example       | true
          a.example            | https://x_y.a.example.  | true
          b, .A.example        | https://a.example       | true
          *.a.example          | https://x.a.example     | true
          a.example            | https://nota.example    | false
          ,                    | https://a.example       | false
          *                    | https://192.0.2.1       | true
          a.example:8443       | https://a.example:8443  | true
          a.example:8443       | https://a.example       | false
          b 192.0.2.0/25       | https://192.0.2.127     | true
          192.0.2.0/25         | https://192.0.2.128     | false
          2.1                  | https://192.0.2.1       | false
          2001:db8::/32        | https://[2001:db8::5]   | true
          [2001:db8:0::5]:443  | https://[2001:db8::5]   | true
          """)
  void noProxyNamesWhatIsReachedDirectly(String list, String url, boolean direct) throws Exception {
    assertThat(hop(url, Map.of("HTTPS_PROXY", "p:1", "NO_PROXY", list)).isEmpty())
        .isEqualTo(direct);
  }

  @Test
  void eachSchemeHasItsVariableAndLowerCaseWins() throws Exception {
    var both = Map.of("https_proxy", "lower", "HTTPS_PROXY", "upper", "ALL_PROXY", "https://all/");

    assertThat(hop("https://a.example", both).orElseThrow()).hasToString("http://lower:1080");
    assertThat(hop("http://a.example", both).orElseThrow()).hasToString("https://all");
    assertThat(hop("http://a.example", Map.of("HTTPS_PROXY", "p", "http_proxy", ""))).isEmpty();
  }

  @Test
  void onlyAProxyOnThisMachineIsAskedForThisMachine() throws Exception {
    assertThat(hop("http://localhost:1", Map.of("HTTP_PROXY", "p:1"))).isEmpty();
    assertThat(hop("http://localhost:1", Map.of("HTTP_PROXY", "[::1]:2"))).isPresent();
  }

  @Test
  void aPasswordIsDecodedAndNeverShown() throws Exception {
    var hop = hop("https://a.example", Map.of("HTTPS_PROXY", "http://a%5Cb:p@ss%@p:1")).get();

    assertThat(hop.authorization()).isEqualTo("Basic YVxiOnBAc3Ml");
    assertThat(hop).hasToString("http://p:1");
    assertThatThrownBy(() -> hop("https://a.example", Map.of("HTTPS_PROXY", "socks5://u:hunter@p")))
        .hasMessageStartingWith("HTTPS_PROXY must")
        .hasMessageNotContaining("hunter");
  }

  @ParameterizedTest
  @CsvSource({
    "/mcp/, https://my_app/mcp/",
    "?s=1, https://my_app/a/mcp?s=1",
    "x, https://my_app/a/x",
    "https://MY_APP:443/b, https://my_app/b",
    "http://my_app/b, https://my_app/b",
    "https://my_app:444/b,",
    "//other/b,",
    "https://my_app@other/b,"
  })
  void aLinkIsFollowedOnlyWithinItsOrigin(String link, String expected) {
    HttpUrl url = HttpUrl.parse("https://my_app/a/mcp?k=1").orElseThrow();

    assertThat(url.resolveInOrigin(link).map(HttpUrl::text).orElse(null)).isEqualTo(expected);
  }

  private static Optional<MachineProxy.Hop> hop(String url, Map<String, String> environment)
      throws RequestFailure {
    return new MachineProxy(environment::get).hopTo(HttpUrl.parse(url).orElseThrow());
  }
}
