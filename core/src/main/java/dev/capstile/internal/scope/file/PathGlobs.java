package dev.capstile.internal.scope.file;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Wildcard;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The globs with which programs pick files. A glob is unclear if it has an escape, a named class or
 * unknown text. The caller says whether such a glob matches everything or nothing.
 */
public final class PathGlobs {
  private static final int MAX_LENGTH = 200;
  private static final Pattern WILDCARD = Pattern.compile("\\*++|\\?|\\[[!^]?+[^\\[\\]/]++]");
  private static final Pattern BRACES = Pattern.compile("([^{}]*+)\\{([^{}/]*+)}([^{}]*+)");

  private PathGlobs() {}

  /** Matches a text as a whole, so a star also matches a slash. */
  public static Predicate<String> text(String glob, boolean ignoreCase, boolean ifUnclear) {
    if (isUnclear(glob)) {
      return text -> ifUnclear;
    }
    Glob parsed = parse(glob);
    return text -> parsed.matches(text, ignoreCase);
  }

  /** Matches the names of a relative path as a line of .gitignore does. */
  public static Predicate<List<String>> path(String glob, boolean ignoreCase, boolean ifUnclear) {
    if (isUnclear(glob) || glob.contains("{")) {
      return names -> ifUnclear;
    }
    if (!glob.contains("/")) {
      Glob name = parse(glob);
      return names -> name.matches(names.getLast(), ignoreCase);
    }
    // "a/**" matches what is in a, but not a itself.
    List<Glob> segments =
        Stream.of(glob.replaceFirst("/\\*\\*$", "/**/*").replaceFirst("^/", "").split("/", -1))
            .map(segment -> segment.equals("**") ? Glob.ANY_DEPTH : parse(segment))
            .toList();
    return names -> matches(segments, names, ignoreCase);
  }

  /** As {@link #path}, with one pair of braces as ripgrep has them: {@code *.{js,ts}}. */
  public static Predicate<List<String>> withBraces(
      String glob, boolean ignoreCase, boolean ifUnclear) {
    Matcher braces = BRACES.matcher(glob);
    if (glob.length() > MAX_LENGTH || !braces.matches()) {
      return path(glob, ignoreCase, ifUnclear);
    }
    return Stream.of(braces.group(2).split(",", -1))
        .filter(each -> ifUnclear || !each.isEmpty())
        .map(each -> path(braces.group(1) + each + braces.group(3), ignoreCase, ifUnclear))
        .reduce(names -> false, Predicate::or);
  }

  private static boolean matches(List<Glob> segments, List<String> names, boolean ignoreCase) {
    var reached = new BitSet();
    reached.set(0);
    for (Glob segment : segments) {
      if (reached.isEmpty()) {
        return false;
      } else if (segment.isAnyDepth()) {
        reached.set(reached.nextSetBit(0), names.size() + 1);
      } else {
        for (int at = names.size(); at >= 0; at--) {
          reached.set(
              at, at > 0 && reached.get(at - 1) && segment.matches(names.get(at - 1), ignoreCase));
        }
      }
    }
    return reached.get(names.size());
  }

  private static boolean isUnclear(String glob) {
    return glob.length() > MAX_LENGTH
        || glob.contains("\\")
        || glob.contains(Resource.UNKNOWN_TEXT)
        || WILDCARD.matcher(glob).replaceAll("").contains("[");
  }

  private static Glob parse(String glob) {
    return Glob.of(
        List.of(WILDCARD.split(glob, -1)),
        WILDCARD
            .matcher(glob)
            .results()
            .map(each -> each.group().startsWith("*") ? Wildcard.ANY : new Wildcard(each.group()))
            .toList());
  }
}
