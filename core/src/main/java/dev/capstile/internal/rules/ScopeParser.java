package dev.capstile.internal.rules;

import static java.util.function.UnaryOperator.identity;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the scopes of one policy, giving their text the form that resources have. */
final class ScopeParser {
  private static final Pattern FOLDER =
      Pattern.compile("\\{\\+?call\\." + BoundFields.CWD + "}(/|$)");

  private static final Pattern TYPE = Pattern.compile("[A-Za-z][\\w.-]*+:");

  private final ResolvedPrefixes prefixes;
  private final TaskParameters parameters;

  // Rules repeat their segments. Sharing them makes a large policy smaller and quicker to load.
  private final Map<String, SegmentTemplate> plainSegments = new HashMap<>();
  private final Map<String, SegmentTemplate> folderSegments = new HashMap<>();

  /** Working out the readings of a restriction looks at the disk. */
  private final Map<String, List<String>> restrictions = new HashMap<>();

  ScopeParser(ResolvedPrefixes prefixes, TaskParameters parameters) {
    this.parameters = parameters;
    this.prefixes = prefixes;
  }

  /**
   * Reads a scope, which may stand for several; see {@link ScopeExpander}.
   *
   * @param restricts whether it takes access away, as a deny's does, or an allow's exception
   */
  List<ScopeTemplate> parse(String text, boolean restricts, Origin origin) {
    String written = CapabilityText.checkedScope(text.strip(), origin);
    if (LiteralCharacters.hidesAny(written)) {
      throw origin.error("a scope cannot hold the control characters U+0001 to U+0005");
    }
    try {
      List<String> readings =
          restricts && !written.equals("*") && !written.startsWith("{")
              ? restrictions.computeIfAbsent(
                  written,
                  scope ->
                      ScopeExpander.restricting(scope, prefixes.base(), parameters.areOfATask()))
              : ScopeExpander.permitting(written);
      return readings.stream()
          .map(reading -> parseOne(parameters.fill(reading, origin), restricts, origin))
          .toList();
    } catch (InvalidConfiguration e) {
      throw e;
    } catch (IllegalArgumentException e) {
      throw origin.error(cite(written) + " is not valid: " + e.getMessage());
    }
  }

  /** A URL may hold a password or a token, so it is not repeated. */
  private static String cite(String scope) {
    return scope.regionMatches(true, 0, "url:", 0, 4)
        ? "a url: scope"
        : "the scope '" + scope + "'";
  }

  private ScopeTemplate parseOne(String scope, boolean restricts, Origin origin) {
    if (scope.equals("*")) {
      return ScopeTemplate.ANY;
    }
    if (!TYPE.matcher(scope).lookingAt()) {
      throw origin.error("the scope '" + scope + "' must start with its type, like doc:" + scope);
    }
    int colon = scope.indexOf(':');
    String type = scope.substring(0, colon);
    String path = scope.substring(colon + 1);
    Matcher folder = FOLDER.matcher(path);
    boolean inFolder = type.equals(Resource.FILE) && folder.lookingAt();
    return ScopeTemplate.of(
        type,
        inFolder,
        switch (type) {
          case Resource.FILE -> file(path, inFolder);
          case Resource.COMMAND -> restricts ? withAnythingBetween(plain(path)) : plain(path);
          case Resource.URL -> UrlScopes.parse(path);
          default -> plain(path);
        });
  }

  private List<SegmentTemplate> plain(String path) {
    List<SegmentTemplate> segments = new ArrayList<>();
    for (String segment : path.split("/", -1)) {
      if (segment.isEmpty()) {
        throw new IllegalArgumentException("it has an empty segment; for a whole tree, end in /**");
      }
      segments.add(
          plainSegments.computeIfAbsent(
              segment, text -> SegmentTemplate.parse(text, identity(), identity())));
    }
    return segments;
  }

  /** Whoever restricts {@code git push} means {@code git -C web push origin} too. */
  private static List<SegmentTemplate> withAnythingBetween(List<SegmentTemplate> words) {
    var anything = SegmentTemplate.of(Glob.OTHER_WORDS);
    return words.stream().flatMap(word -> Stream.of(word, anything)).toList();
  }

  private List<SegmentTemplate> file(String path, boolean inFolder) {
    // This may mean the whole tree or the folder alone, and an allow is not widened on a guess.
    if (path.endsWith("/")) {
      throw new IllegalArgumentException("it ends in a slash; for a whole tree, end in /**");
    }
    List<String> written = List.of(path.split("/", -1));
    int literal =
        inFolder ? 1 : (int) written.stream().takeWhile(SegmentTemplate::isLiteral).count();
    List<SegmentTemplate> segments = new ArrayList<>();
    if (!inFolder && !path.startsWith("**")) {
      String prefix = literal == 0 ? "." : String.join("/", written.subList(0, literal)) + "/";
      for (String name : prefixes.resolve(LiteralCharacters.reveal(prefix))) {
        segments.add(
            folderSegments.computeIfAbsent(name, text -> SegmentTemplate.of(Glob.literal(text))));
      }
    }
    for (String segment : written.subList(literal, written.size())) {
      if (segment.equals("..")) {
        throw new IllegalArgumentException(".. cannot follow a wildcard or a placeholder");
      }
      if (!segment.isEmpty() && !segment.equals(".")) {
        segments.add(SegmentTemplate.parse(segment, Resource::nfc, Resource::nfc));
      }
    }
    return segments;
  }
}
