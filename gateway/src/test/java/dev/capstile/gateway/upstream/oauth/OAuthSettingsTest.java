package dev.capstile.gateway.upstream.oauth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.gateway.upstream.setting.SecretSettings;
import dev.capstile.internal.config.Yaml;
import dev.capstile.internal.config.YamlNode;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.source.InvalidConfiguration;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the configuration and a server may say about a sign-in. Nothing is connected to. */
class OAuthSettingsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'oauth': {}, 'headers': {'authorization': 'x'}                 | either 'oauth' or
          'oauth': {'clientId': 'c'}                                     | client_id
          'oauth': {'client_id': ' '}                                    | is empty
          'oauth': {'client_secret': 's'}                                | needs its 'client_id'
          'oauth': {'client_id': 'c', 'grant': 'client_credentials'}     | 'client_secret' or
          'oauth': {'grant': 'password'}                                 | authorization_code
          'oauth': {'client_id': 'c', 'private_key': 'x'}                | BEGIN PRIVATE KEY
          'oauth': {'issuer': 'http://login.example'}                    | https://
          'oauth': {'redirect_uri': 'http://gate.example:80/callback'}   | loopback
          """)
  void aMistakeIsNamed(String keys, String message) {
    assertThatThrownBy(() -> read(keys))
        .isInstanceOf(InvalidConfiguration.class)
        .hasMessageContaining(message);
  }

  @Test
  void scopesAreAListOrOneText() {
    assertThat(read("'oauth': {'scopes': 'read write'}").scopes())
        .isEqualTo(read("'oauth': {'scopes': ['read', 'write']}").scopes())
        .containsExactly("read", "write");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://login.example/token",
        "https://localhost/token",
        "file:///token",
        "javascript:x",
        "https://u@login.example/",
        ""
      })
  void aRemoteServerCanNameOnlyRemoteHttpsEndpoints(String url) {
    assertThatThrownBy(() -> OAuthUrls.requireSafe(url, read("'oauth': {}")))
        .isInstanceOf(SignInException.class);
  }

  @Test
  void aChallengeIsReadAmongOthersAndInAnyCase() {
    BearerChallenge challenge =
        BearerChallenge.parse(
                "Basic realm=\"scope=no\", bearer Error=insufficient_scope, scope=\"a b\"")
            .orElseThrow();

    assertThat(challenge.wantsMoreScope()).isTrue();
    assertThat(challenge.scopes()).containsExactly("a", "b");
    assertThat(BearerChallenge.parse("Basic realm=\"x\"")).isEmpty();
  }

  private static OAuthSettings read(String keys) {
    String json = ("{'url': 'https://notes.example/mcp', " + keys + "}").replace('\'', '"');
    YamlNode entry = Yaml.literal("notes", Json.MAPPER.readValue(json, Map.class), Path.of(""));
    return OAuthSettings.read("notes", entry, new SecretSettings(entry, Path.of(""))).orElseThrow();
  }
}
