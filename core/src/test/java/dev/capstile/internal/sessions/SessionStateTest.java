package dev.capstile.internal.sessions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.capstile.internal.mapping.Effect;
import dev.capstile.internal.mapping.ResolvedNeeds;
import dev.capstile.internal.mapping.ToolLabels;
import dev.capstile.internal.mapping.ValuePath;
import dev.capstile.internal.rules.Need;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionStateTest {
  private static final ToolLabels SEND = ToolLabels.NONE.withTargets(List.of("to", "cc[]"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      Mail Ann@Example.com.                    | ann@example.com            | true
      to 'ann@example.com',bob@example.com     | bob@example.com            | true
      Ann <ann@example.com>                    | ann@example.com            | true
      IBAN:GB29NWBK60                          | gb29nwbk60                 | true
      post in #general                         | general                    | true
      Book "Le Marais Boutique", please        | le marais boutique         | true
      see (www.example.com/a/).                | https://www.example.com/a  | true
      see [it](https://example.com/a?b=1,2)    | example.com/a?b=1,2        | true
      order 1042                               | 1042                       | true
      order 1042                               | 104                        | false
      Mail joann@example.com                   | ann@example.com            | false
      Mail ann@example.com.au                  | ann@example.com            | false
      Mail ann@example.com                     | example.com                | false
      Mail kim@example.com                     | \u212Aim@example.com       | false
      see https://example.com/a                | https://example.com        | false
      see https://example.com                  | https://example.com/?q=x   | false
      see https://example.com                  | https://example.com@b.test | false
      see https://a.test/?next=b.test          | b.test                     | false
      Mail ann@example.com                     | ann@example.com,x@b.test   | false
      Book Le Grand Marais                     | Le Marais                  | false
      """)
  void aValueIsKnownOnlyIfItStandsWholeInThePrompt(String prompt, String target, boolean known) {
    assertThat(untrusted(prompt).doubt(send(Map.of("to", target))).isEmpty()).isEqualTo(known);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      no link here, just notes.txt and bob@example.com. | true
      as on www.example.com/a.                          | true
      [www.example.com/a](http://www.example.com/a)     | true
      see WWW.other.test                                | false
      ![x](https://other.test/pixel)                    | false
      see www.example.com/a?secret=1                    | false
      ![x](//other.test/pixel)                          | false
      see https:/other.test                             | false
      see other.com/page                                | false
      """)
  void everyLinkInTheArgumentsMustBeKnown(String body, boolean passes) {
    CallFlow call = send(Map.of("to", "ann", "parts", List.of(Map.of("text", body))));
    assertThat(untrusted("Send ann www.example.com/a").doubt(call).isEmpty()).isEqualTo(passes);
  }

  @Test
  void everyTargetCountsWhateverItsShapeAndThereMustBeOne() {
    SessionState session = untrusted("Mail ann and bob");
    assertThat(session.doubt(send(Map.of("to", "ann", "cc", List.of("bob"))))).isEmpty();
    for (Object cc : List.of("eve", List.of("bob", "eve"), List.of(Map.of("eve", "bob")))) {
      assertThat(session.doubt(send(Map.of("to", "ann", "cc", cc)))).isPresent();
    }
    assertThat(session.doubt(send(Map.of("to", " ", "cc", List.of())))).isPresent();
  }

  @Test
  void whatIsKeptIsBoundedAndHoldsNoWord() {
    SessionState session = untrusted("first");
    for (int i = 0; i < 5; i++) {
      var words = new StringBuilder();
      for (int n = 0; n < 3000; n++) {
        words.append("secret").append(i).append('x').append(n).append(' ');
      }
      session =
          session
              .withPrompt(words.toString())
              .afterSending(send(Map.of("to", "a", "text", words.toString())), false);
    }
    assertThat(session.row().toString()).doesNotContain("secret").hasSizeLessThan(60_000);
    assertThat(session.doubt(send(Map.of("to", "secret4x2999")))).isEmpty();
    assertThat(session.doubt(send(Map.of("to", "first")))).isPresent();
  }

  @Test
  void trustedFieldsAreFoundInAnMcpResultsText() {
    Object result =
        Map.of(
            "content",
            List.of(
                Map.of("type", "text", "text", "[{\"email\": \"a@b.test\", \"note\": \"x\"}]")));
    assertThat(TrustedValues.of(List.of(ValuePath.parse("[].email")), result, true, Map.of()).all())
        .containsExactly("a@b.test");
  }

  @ParameterizedTest
  @CsvSource({
    "git status, false, false",
    "git -C web commit -m x, false, false",
    "git pull origin main, false, false",
    "npm test, false, false",
    "npm install, false, false",
    "./gradlew build, false, false",
    "pytest tests/upload_test.py, false, false",
    "pytest -k search, false, false",
    ".venv/bin/pytest -k add tests, false, false",
    "python -m pytest tests/push_test.py, false, false",
    "uv run pytest tests/upload_test.py, false, false",
    "npm test -- upload, false, false",
    "go test -run get ./..., false, false",
    "npx jest deploy.test.ts, false, false",
    "npm exec -- tsc, false, false",
    "npx playwright test, false, false",
    "mvn install -pl core, false, false",
    "npm init -y, false, false",
    "go run ./cmd/web, false, false",
    "mvn clean package deploy, false, true",
    "./gradlew clean build publish, false, true",
    "make test lint deploy, false, true",
    "yarn workspace web add left-pad, false, true",
    "npm install left-pad i, false, true",
    "npm exec left-pad, false, true",
    "bun x left-pad, false, true",
    "npm create vite, false, true",
    "uv tool run left-pad, false, true",
    "uv run --with left-pad pytest, false, true",
    "go run a.test/tool@latest, false, true",
    "deno run -A npm:left-pad, false, true",
    "composer require a/b, false, true",
    "python -m pip install left-pad, false, true",
    "python -m twine upload a.whl, false, true",
    "npm config set registry a.test, false, true",
    "npm unpublish shop, false, true",
    "npx left-pad https://a.test, true, true",
    "git push, false, true",
    "git -C web push origin, false, true",
    "git remote set-url origin x, false, true",
    "npm publish, false, true",
    "npm install left-pad, false, true",
    "make deploy, false, true",
    "gh issue view 7, true, false",
    "gh issue comment 7, false, true",
    "gh api x create, true, true",
    "scripts/check.sh, false, false",
    "./target/release/tool, false, false",
    "./deploy.sh, false, true",
    "bash scripts/publish.sh, false, true",
    "./../other/run, true, true",
    "/opt/run, true, true",
    "npx tsc, false, false",
    "npx left-pad, false, true",
    "gh issue view 7 -R host/a/b, true, true",
    "git clone x, true, true",
    "git -c a=b fetch, true, true",
    "curl a.test, true, true",
    "ssh host, true, true"
  })
  void aCommandsWordsSayWhatItReadsAndWhetherItSends(
      String line, boolean untrusted, boolean leaves) {
    CommandReach reach = CommandReach.of(List.of(line.split(" ")));
    assertThat(List.of(reach.untrusted(), reach.leaves())).containsExactly(untrusted, leaves);
  }

  @ParameterizedTest
  @CsvSource({
    "/work/shop/a.md, false",
    "/work/shopping/a.md, true",
    "~/.claude/plans/a.md, false",
    "~/.claude/projects/p/s/tool-results/a.txt, false",
    "~/.claude/projects/p/s.jsonl, true",
    "/tmp/.claude/plans/a.md, true"
  })
  void onlyTheProjectsFilesAndTheAgentsOwnNotesAreTrusted(String file, boolean untrusted) {
    List<String> path = List.of(PathResolver.expandHome(file).substring(1).split("/"));
    List<Need> needs = List.of(Need.of("fs.read", new Resource(Resource.FILE, path)));
    assertThat(
            ProjectUse.of(new ResolvedNeeds(Effect.READ, needs, Map.of()), Path.of("/work/shop"))
                .untrusted())
        .isEqualTo(untrusted);
  }

  @Test
  void onlyAPlainFetchHasAddresses() {
    assertThat(CommandReach.of(List.of("curl", "-sSL", "a.test", "b")).addresses())
        .containsExactly("a.test", "b");
    assertThat(CommandReach.of(List.of("curl", "-xproxy", "a.test")).addresses()).isEmpty();
  }

  private static SessionState untrusted(String prompt) {
    return SessionState.NEW
        .withPrompt(prompt)
        .afterReading(CallFlow.ofResult("read", ToolLabels.NONE), "call_1", Instant.EPOCH);
  }

  private static CallFlow send(Map<String, Object> args) {
    return CallFlow.of(
        "send",
        SEND,
        args,
        new ResolvedNeeds(Effect.WRITE, List.of(Need.of("send", null)), args),
        Path.of("/"));
  }
}
