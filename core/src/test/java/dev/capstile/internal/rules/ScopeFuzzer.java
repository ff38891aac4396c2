package dev.capstile.internal.rules;

import static dev.capstile.internal.rules.RuleFixtures.ORIGIN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import dev.capstile.internal.scope.url.UrlParser;
import dev.capstile.internal.source.InvalidConfiguration;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The input's lines are two scopes and a value, which is a resource's path and a parameter. */
public final class ScopeFuzzer {
  private static final Path BASE = Jimfs.newFileSystem(Configuration.unix()).getPath("/work");

  private ScopeFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String[] lines = (new String(input, UTF_8) + "\n\n").split("\n", -1);
    checkParameterIsLiteral(lines[0], lines[2]);
    checkRestriction(lines[0]);
    Scope scope = parse(lines[0], TaskParameters.NONE);
    if (scope == null) {
      return;
    }
    assertThat(scope.covers(scope)).as("covers itself").isTrue();
    assertThat(scope.matches(scope.example())).as("matches its example").isTrue();
    var resource = new Resource(scope.example().type(), List.of(lines[2].split("/", -1)));
    if (isPlain(scope, lines[0])) {
      assertThat(scope).hasToString(lines[0].strip());
      checkAgainstModel(scope, resource);
    }
    if (Resource.URL.equals(scope.type()) && scope.isLiteral() && isAsWritten(lines[0])) {
      checkUrlMatchesItself(scope, lines[0].strip().substring("url:".length()));
    }
    Scope other = parse(lines[1], TaskParameters.NONE);
    if (other != null) {
      List.of(resource, scope.example(), other.example())
          .forEach(sample -> checkRelations(scope, other, sample));
    }
  }

  /** A deny's scope is read in some way, or refused with its origin. */
  private static void checkRestriction(String text) {
    try {
      assertThat(
              new ScopeParser(new ResolvedPrefixes(BASE), TaskParameters.NONE)
                  .parse(text, true, ORIGIN))
          .isNotEmpty();
    } catch (InvalidConfiguration refusal) {
      assertThat(refusal).hasMessageStartingWith(ORIGIN + ": ");
    }
  }

  /** Whether nothing in the scope is resolved or filled in. */
  private static boolean isPlain(Scope scope, String text) {
    return !Set.of(Resource.FILE, Resource.URL).contains(String.valueOf(scope.type()))
        && !text.contains("call.")
        && isAsWritten(text);
  }

  /** Whether it has no alternatives, class, escape or typed command. */
  private static boolean isAsWritten(String text) {
    return LiteralCharacters.canBeSpelt(text.strip());
  }

  private static void checkAgainstModel(Scope scope, Resource resource) {
    // The model's time grows exponentially with the wildcards.
    if (scope.toString().chars().filter(c -> c == '*').count() <= 6
        && String.join("/", resource.segments()).length() <= 40) {
      assertThat(scope.matches(resource))
          .isEqualTo(ReferencePolicy.matches(scope.toString(), resource));
    }
  }

  private static void checkUrlMatchesItself(Scope scope, String url) {
    Resource resource;
    try {
      resource = UrlParser.resolve(url);
    } catch (IllegalArgumentException notAResource) {
      return;
    }
    assertThat(scope.matches(resource)).as("matches the URL that it spells").isTrue();
  }

  private static void checkRelations(Scope scope, Scope other, Resource sample) {
    if (other.matches(sample)) {
      assertThat(!scope.covers(other) || scope.matches(sample)).as("covers is sound").isTrue();
      assertThat(scope.overlaps(other) || !scope.matches(sample)).as("overlaps is sound").isTrue();
    }
    for (int depth = 0; depth < Math.min(sample.segments().size(), 8); depth++) {
      var above = new Resource(sample.type(), sample.segments().subList(0, depth));
      assertThat(scope.matches(sample) ? scope.reachesUnder(above) : !scope.holdsAllUnder(above))
          .as("what lies under %s", above.segments())
          .isTrue();
    }
  }

  private static void checkParameterIsLiteral(String text, String value) {
    if (!TaskParameters.namesIn(text).allMatch("a"::equals)
        || !SegmentTemplate.isLiteral(text)
        || !isAsWritten(text)) {
      return;
    }
    Scope filled = parse(text, new TaskParameters(Map.of("a", value)));
    assertThat(filled == null || filled.isLiteral()).as("a value brings no wildcard").isTrue();
  }

  /** Null if the text is refused, which must be with its origin and a cause. */
  private static Scope parse(String text, TaskParameters parameters) {
    try {
      return new ScopeParser(new ResolvedPrefixes(BASE), parameters)
          .parse(text, false, ORIGIN)
          .getFirst()
          .widest();
    } catch (InvalidConfiguration refusal) {
      assertThat(refusal).hasMessageStartingWith(ORIGIN + ": ");
      assertThat(refusal.getMessage()).doesNotEndWith("is not valid: null");
      return null;
    }
  }
}
