package dev.capstile.internal.scope.url;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlParserTest {
  @ParameterizedTest
  @CsvSource({
    "HTTPS://Docs.Example.:443, https://docs.example/, https docs.example 443",
    "http://a.example:080/x/./y/../z/?q=../%2f#f, http://a.example/x/z/?q=../%2f#f, http a.example 80 x z",
    "https://a.example/../../x, https://a.example/x, https a.example 443 x",
    "https://bücher.example/é, https://xn--bcher-kva.example/%C3%A9, https xn--bcher-kva.example 443 é",
    "https://a.example/%61dmin;v+1, https://a.example/%61dmin%3Bv+1, https a.example 443 admin;v+1",
    "ws://[::1]:81/, ws://[0:0:0:0:0:0:0:1]:81/, ws [0:0:0:0:0:0:0:1] 81",
    "http://127.0.0.1?x, http://127.0.0.1/?x, http 127.0.0.1 80",
  })
  void toolGetsTheAddressThatIsChecked(String given, String sent, String segments) {
    WebAddress place = UrlParser.locate(given);
    assertThat(place.url()).isEqualTo(sent);
    assertThat(place.resource().segments()).containsExactly(segments.split(" ", -1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a.example/x",
        " https://a.example",
        "file://localhost/x",
        "https:a.example",
        "https:///a.example",
        "https://user@a.example",
        "https://a.example\\.b.example",
        "https://a.exa\tmple",
        "https://a%2eexample",
        "https://a..example",
        "https://faß.example",
        "https://a.example／.b.example",
        "https://a.example:0",
        "https://a.example:65536",
        "http://2130706433",
        "http://0x7f.0.0.1",
        "http://127.1",
        "http://127.0.0.01",
        "http://[::ffff:127.0.0.1]",
        "http://[::1%25lo]",
        "http://[1:2]",
        "https://a.example//x",
        "https://a.example/x\\y",
        "https://a.example/x%2F..%2Fy",
        "https://a.example/x%2F%2e",
        "https://a.example/%2F",
        "https://a.example/x%252Fy",
        "https://a.example/a%2Fa/b%2Fb/c%2Fc/d%2Fd/e%2Fe",
        "https://a.example/%2e%2E/x",
        "https://a.example/%252e%252e/x",
        "https://a.example/..;/x",
        "https://a.example/x%00",
        "https://a.example/%c0%ae",
        "https://a.example/100%",
      })
  void whatParsersDisagreeOnIsRefused(String url) {
    assertThatThrownBy(() -> UrlParser.resolve(url))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("the URL ")
        .hasMessageNotContaining("example");
  }

  @Test
  void anotherParserReadsEachAcceptedAddressTheSameWay() {
    String[] pieces = "/ / / . .. a B é %2e %41 %2f %20 ; : @ \\ + [ ^ *".split(" ", -1);
    var random = new Random(1);
    int accepted = 0;
    for (int i = 0; i < 5000; i++) {
      var text = new StringBuilder("https://a.example/");
      random.ints(random.nextInt(8), 0, pieces.length).forEach(at -> text.append(pieces[at]));
      WebAddress place;
      try {
        place = UrlParser.locate(text.toString());
      } catch (IllegalArgumentException refused) {
        continue;
      }
      accepted++;
      URI uri = URI.create(place.url()).normalize();
      String read =
          "url:https://"
              + uri.getHost()
              + uri.getPath().replaceAll("/+", "/").replaceFirst("(.)/$", "$1");
      assertThat(read).as("%s", text).isEqualTo(place.resource().toString());
      assertThat(UrlParser.locate(place.url())).isEqualTo(place);
    }
    assertThat(accepted).isGreaterThan(2000);
  }
}
