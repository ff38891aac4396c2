package dev.capstile.internal.rules;

import static dev.capstile.internal.rules.RuleFixtures.ORIGIN;
import static dev.capstile.internal.rules.RuleFixtures.answer;
import static dev.capstile.internal.rules.RuleFixtures.policy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.scope.url.UrlParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScopeParserTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "./docs/**, docs/a/.b, true",
    "docs/**, docs, true",
    "docs, docs, true",
    "docs/**, docs2/a, false",
    "docs/**, ../ab/docs/a, false",
    "*.md, a.md, true",
    "*.md, docs/a.md, false",
    "x/../link/**, docs/a, true",
    "**/.env, /elsewhere/.env, true",
    "~/notes/*, ~/notes/a, true",
    "/**, /a, true"
  })
  void fileScopeIsResolvedLikeAResource(String scope, String path, boolean matches)
      throws IOException {
    Path base = Files.createDirectory(folder.resolve("a*"));
    Files.createSymbolicLink(base.resolve("link"), Files.createDirectory(base.resolve("docs")));

    assertThat(parse(base, "file:" + scope).matches(PathResolver.resolve(base, path).resource()))
        .isEqualTo(matches);
  }

  @Test
  void fileScopeIsComposed() {
    var composed = new Resource("file", List.of("caf\u00e9.txt"));
    assertThat(parse(folder, "file:**/cafe\u0301.*").matches(composed)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"0, allow", "1, allow", "2, denied_by_rule"})
  void caseIsIgnoredOnlyWhereTheVolumeIgnoresIt(long caseless, String expected) {
    var key = new Resource("file", List.of("a", "KEY.PEM"), caseless);
    assertThat(answer(policy("allow x", "deny x on file:**/Key.pem"), Need.of("x", key), Map.of()))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "HTTPS://Example.test:443/a/**, https://example.TEST/a/b?q, true",
    "https://example.test/**, https://example.test:8443/, false",
    "https://example.test/**, http://example.test/, false",
    "https://example.test:*/**, https://example.test:8443/, true",
    "https://*.Example.test/**, https://a.b.example.test/x, true",
    "https://*.example.test/**, https://other.test/a.example.test, false",
    "https://example.test/a%20*.*, https://example.test/a%20b.c, true",
    "https://example.test/%2A, https://example.test/b, false",
    "https://example.test, https://example.test/, true",
    "https://example.test/a/, https://example.test/a/, true",
    "*://example.test/**, http://example.test:81/, true",
    "https://**, https://example.test:81/a, true",
    "**, http://example.test, true"
  })
  void urlScopeIsNormalisedLikeAResource(String scope, String url, boolean matches) {
    assertThat(parse(folder, "url:" + scope).matches(UrlParser.resolve(url))).isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource({
    "docs/**, is not a scope",
    "r:a/, empty segment",
    "r:a\u0001b, control character",
    "r:a\u0002b, control character",
    "file:**.pem, whole segment",
    "file:./keys/, end in /**",
    "file:*/../a, cannot follow a wildcard",
    "r:{call.actor}, {call.actorId}",
    "{call.actorId}, must start with its type",
    "url:htps://example.test/**, its scheme",
    "url:example.test/**, SCHEME://HOST",
    "url:https://example.test/?token=secret, a query",
    "url:https://me:secret@example.test/, a user"
  })
  void mistakeNamesOriginAndCause(String scope, String cause) {
    assertThatThrownBy(() -> parse(folder, scope))
        .hasMessageStartingWith("capstile.yaml:3: ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @CsvSource({
    "*, r:**, true",
    "r:**, *, false",
    "r:a/**, r:a/*/b/**, true",
    "r:*/**, r:**/a, true",
    "r:**/*, r:*/**, true",
    "r:**/*.pem, r:a/**/key-*.pem, true",
    "r:a/*, r:a/**, false"
  })
  void coversEverydayCases(String wide, String narrow, boolean covers) {
    assertThat(parse(folder, wide).covers(parse(folder, narrow))).isEqualTo(covers);
  }

  @Test
  void manyWildcardsDoNotBacktrack() {
    var resource = new Resource("r", Collections.nCopies(200, "a".repeat(200)));
    assertThat(parse(folder, "r:" + "**/*a*/".repeat(40) + "b").matches(resource)).isFalse();
    assertThat(parse(folder, "r:**/" + "*a".repeat(40) + "*b*").matches(resource)).isFalse();
  }

  private static Scope parse(Path base, String scope) {
    return new ScopeParser(new ResolvedPrefixes(base), TaskParameters.NONE)
        .parse(scope, false, ORIGIN)
        .getFirst()
        .widest();
  }
}
