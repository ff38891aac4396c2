package dev.capstile.internal.rules;

import dev.capstile.internal.scope.Resource;
import java.nio.file.Path;
import java.text.Normalizer;
import java.text.Normalizer.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns a scope as a person wrote it into the plain scopes that {@link ScopeParser} takes.
 *
 * <p>Text that can be read in two ways is read narrowly where it gives access, and in both ways
 * where it takes access away. So doubt about the spelling never lets a call in.
 */
final class ScopeExpander {
  private static final Set<String> OWN_TYPES =
      Set.of(Resource.FILE, Resource.URL, Resource.COMMAND);

  private static final Pattern ESCAPE = Pattern.compile("\\\\([\\[\\]{}()?,|$!^ ])");
  private static final Pattern RANGES = Pattern.compile("(?:\\d-\\d|[a-z]-[a-z]|[A-Z]-[A-Z])++");
  private static final Pattern BRACKETS = Pattern.compile("(?<!\\\\)\\[([^\\]/:]++)]");

  /** A folder of a web framework's route, such as {@code [id]} or {@code [...slug]}. */
  private static final Pattern ROUTE =
      Pattern.compile("\\[++(?:\\.\\.\\.)?([a-z][\\w-]++)]++(?=/|$)");

  /** {@code (a|b)} and {@code @(a|b)}, and braces around the same. */
  private static final Pattern GROUP =
      Pattern.compile("(?<!\\\\)(?:@?\\(|\\{)([^(){}|]*+(?:\\|(?!lower)[^(){}|]*+)++)[)}]");

  /** A tool's {@code {order}} or {@code {+path}}, and a route's {@code <id>} or {@code :id}. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "(?<![\\\\${])\\{(?!\\+?call\\.|\\p{XDigit}{8}-)\\+?[A-Za-z_][\\w.\\[\\]?=|-]*+}"
              + "|(?<![^/])(?:<[A-Za-z_][\\w-]*+>|:[a-z]\\w*+)(?![^/])");

  private static final Pattern SPANNING =
      Pattern.compile("(?<![^/])\\{\\+(?!call\\.)[^{}/]++}(?![^/])");
  private static final Pattern ONE_EXTENSION = Pattern.compile("(?<=\\*\\.)\\{(\\w++)}");
  private static final Pattern QUOTED =
      Pattern.compile("(?<![^/])(?:([\"'`])((?:(?!\\1).)++)\\1|[“‘]([^”’]++)[”’])(?![^/])");

  /** Files as a shell takes them: {@code ./a ./b} or {@code *.pem *.key}. */
  private static final Pattern WORDS_OF_A_SHELL =
      Pattern.compile("(?:[.~/]\\S++\\s*+){2,}+|(?:\\*\\.\\S++\\s*+){2,}+");

  /** What stands for the project's folder, as in {@code {root}/secrets}. */
  private static final Pattern ROOT =
      Pattern.compile("(?i)^(?:\\{++|<)(?:cwd|root|project|workspace|repo)[\\w-]*+(?:}++|>)(?=/)");

  private static final Pattern URL = Pattern.compile("(?:([^/:]++)://)?([^/]++)(/.*)?");

  /** A URL with a written scheme, and no {@code {+name}} in its host, which could hold a port. */
  private static final Pattern URL_WITH_ORIGIN = Pattern.compile("url:[^/:{]++://[^/+]++(?:/.*)?");

  private ScopeExpander() {}

  /** The scopes of an allow, or of an exception to a deny or an ask. */
  static List<String> permitting(String scope) {
    return ScopeAlternatives.of(scope, false).stream()
        .map(
            each ->
                type(each).equals(Resource.COMMAND) && TypedCommands.isTyped(path(each))
                    ? Resource.COMMAND + ":" + TypedCommands.asPath(path(each))
                    : each)
        .map(each -> marked(each, false))
        .toList();
  }

  /**
   * The scopes of a deny or an ask, or of an exception to an allow. Each covers what lies under it.
   *
   * @param base the folder at which relative files start
   * @param inTask whether {@code {name}} is a parameter
   * @throws IllegalArgumentException with the right spelling, if the meaning is not plain
   */
  static List<String> restricting(String scope, Path base, boolean inTask) {
    ForeignSyntax.checkWhole(scope);
    String braced =
        GROUP
            .matcher(scope)
            .replaceAll(
                group -> Matcher.quoteReplacement("{" + group.group(1).replace('|', ',') + "}"));
    List<String> all = new ArrayList<>();
    for (String each : ScopeAlternatives.of(braced, true)) {
      if (!inTask || TaskParameters.namesIn(each).findAny().isEmpty()) {
        all.addAll(restricting(type(each), path(each), base, true));
      } else if (URL_WITH_ORIGIN.matcher(each).matches()) {
        urls(path(each)).forEach(url -> all.add(Resource.URL + ":" + marked(url, true)));
      } else {
        all.add(marked(tree(each), true));
      }
    }
    if (ScopeAlternatives.hasBraces(braced) && !type(scope).equalsIgnoreCase(Resource.URL)) {
      // A name may really hold the braces.
      all.add(marked(tree(scope.replaceAll("(?<!\\\\)\\{(?!\\+?call\\.)", "\\\\{")), true));
    }
    return all.stream().distinct().toList();
  }

  private static List<String> restricting(
      String writtenType, String written, Path base, boolean mayBeList) {
    String lower = writtenType.toLowerCase(Locale.ROOT);
    String type = OWN_TYPES.contains(lower) ? lower : writtenType;
    String path = withWildcards(type, QUOTED.matcher(written).replaceAll("$2$3"));
    List<String> items = mayBeList ? items(type, path) : List.of();
    List<String> all = new ArrayList<>();
    items.forEach(item -> all.addAll(restricting(type, item, base, false)));
    if (!items.isEmpty() && (type.equals(Resource.URL) || path.matches(".*[,|;]\\s*\\.{0,2}/.*"))) {
      return all;
    }
    ForeignSyntax.checkPath(type, path);
    List<String> paths =
        switch (type) {
          case Resource.FILE -> FileScopeExpander.of(marked(path, true), base);
          case Resource.URL -> urls(path).stream().map(url -> marked(url, false)).toList();
          case Resource.COMMAND ->
              TypedCommands.restricting(path).stream().map(line -> marked(line, true)).toList();
          default -> // An accented letter can be one character or two, which look the same.
              Stream.of(
                      path,
                      type.equals("repo") ? asRepository(path) : path,
                      Normalizer.normalize(path, Form.NFC),
                      Normalizer.normalize(path, Form.NFD))
                  .map(name -> marked(tree(name), true))
                  .toList();
        };
    all.addAll(0, paths.stream().map(each -> type + ":" + each).toList());
    return all;
  }

  /** What in the scope of an allow looks like a pattern, but is read as plain text. */
  static Optional<String> doubtAbout(String scope) {
    try {
      ForeignSyntax.checkWhole(scope);
      ForeignSyntax.checkPath(type(scope), path(scope));
      return withWildcards(type(scope), path(scope)).equals(path(scope))
          ? Optional.empty()
          : Optional.of("for any value, write * in place of the placeholder");
    } catch (IllegalArgumentException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  /** A placeholder that was copied from a tool's need stands for any value. */
  private static String withWildcards(String type, String path) {
    ForeignSyntax.checkFields(path);
    String text =
        type.equals(Resource.FILE)
            ? ROOT.matcher(path).replaceFirst("**")
            : path.replaceAll("\\{(\\{[^{}]*+})}", "$1");
    if (!OWN_TYPES.contains(type)) {
      // A variable, as in order:$id, and the addresses of a domain, as in to:@example.com.
      text = text.replaceAll("(?<![^/])(?:\\$[a-z]\\w*+(?![^/])|(?=@[\\w-]++\\.))", "*");
    }
    text = ONE_EXTENSION.matcher(text).replaceAll("$1");
    text = SPANNING.matcher(text).replaceAll("**");
    return PLACEHOLDER.matcher(text).replaceAll("*");
  }

  /** The items of {@code a, b} or {@code a|b}, where the type is written once; else none. */
  private static List<String> items(String type, String path) {
    String separator =
        switch (type) {
          case Resource.URL -> ",\\s++|\\s*+\\|\\s*+|[, ](?=\\w++://)";
          case Resource.COMMAND -> ",\\s++|(?<![\\s|])\\|(?![\\s|])";
          case Resource.FILE ->
              "\\s*+[,|;]\\s*+|\\s++(?:or|and)\\s++(?=[.~*]*+/)"
                  + (WORDS_OF_A_SHELL.matcher(path).matches() ? "|\\s++" : "");
          default -> "\\s*+[,|;]\\s*+|\\s++(?:or|and)\\s++";
        };
    List<String> items =
        new ArrayList<>(List.of(path.split("(?<!\\\\)(?:" + separator + ")(?![^\\[]*])", -1)));
    if (items.size() == 1) {
      return List.of();
    }
    // In repo:acme/web, api the second may be acme/api.
    String parent = items.getFirst().substring(0, items.getFirst().lastIndexOf('/') + 1);
    items.removeIf(String::isEmpty);
    if (!OWN_TYPES.contains(type)) {
      items.replaceAll(item -> item.contains("/") ? item : parent + item);
    }
    return items;
  }

  /** Git's and GitHub's ways to name a repository or a branch, in the form that needs have. */
  private static String asRepository(String path) {
    return path.replaceFirst("^git@[\\w.-]++:", "")
        .replaceFirst("^([^/]++/[^/]+)\\.git(?=[/@#:]|$)", "$1")
        .replaceFirst("^([^/]++/[^/@#:]++)[@#:](?=[^/])", "$1/branch/")
        .replace("/branch/refs/heads/", "/branch/");
  }

  /**
   * A host is meant under any scheme, and on any port unless it names one. But {@code http://**} is
   * about the scheme itself.
   */
  private static List<String> urls(String text) {
    Matcher url = URL.matcher(text);
    if (text.matches("\\*\\*?") || !url.matches()) {
      return List.of(text.equals("*") ? "**" : text);
    }
    String scheme = url.group(1) == null ? "*" : url.group(1).toLowerCase(Locale.ROOT);
    String host = url.group(2);
    String path = url.group(3) == null ? "" : url.group(3).replaceFirst("/$", "");
    if (host.matches("\\*\\*?") && path.isEmpty()) {
      return List.of(scheme + "://**");
    }
    Stream<String> schemes = Stream.of(scheme);
    if (!host.matches("\\*++(:.*)?") && !Resource.defaultPort(scheme).isEmpty()) {
      String plain = scheme.startsWith("ws") ? "ws" : "http";
      schemes = path.isEmpty() ? Stream.of("*") : Stream.of(scheme, plain, plain + "s").distinct();
    }
    boolean namesPort = host.lastIndexOf(':') > host.lastIndexOf(']');
    String authority = namesPort ? host : host + ":*";
    return schemes.map(each -> tree(each + "://" + authority + path)).toList();
  }

  /** The path and all that lies under it. */
  static String tree(String path) {
    return path.equals("**") || path.endsWith("/**") || path.endsWith(":**") ? path : path + "/**";
  }

  /** Marks the brackets and question marks that are wildcards, and takes out the escapes. */
  private static String marked(String text, boolean restricts) {
    if (text.chars().noneMatch(c -> c == '[' || c == '?' || c == '\\')) {
      return text;
    }
    String marked =
        BRACKETS
            .matcher(
                restricts ? text.replaceAll("(?<!\\\\)\\?", "" + LiteralCharacters.ANY_ONE) : text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        RANGES.matcher(found.group(1)).matches()
                                || (restricts && !isRoute(text, found.start()))
                            ? LiteralCharacters.CLASS + found.group().substring(1)
                            : found.group()));
    return ESCAPE
        .matcher(marked)
        .replaceAll(escape -> Matcher.quoteReplacement(LiteralCharacters.hide(escape.group(1))));
  }

  /** People list the letters of a class in order, as in {@code [abc]}; a word is a name. */
  private static boolean isRoute(String text, int start) {
    Matcher route = ROUTE.matcher(text).region(start, text.length());
    if ((start > 0 && "/:".indexOf(text.charAt(start - 1)) < 0) || !route.lookingAt()) {
      return false;
    }
    String word = route.group(1).toLowerCase(Locale.ROOT);
    return !word.equals(Arrays.stream(word.split("", -1)).sorted().collect(Collectors.joining()));
  }

  private static String type(String scope) {
    return scope.substring(0, Math.max(0, scope.indexOf(':')));
  }

  private static String path(String scope) {
    return scope.substring(scope.indexOf(':') + 1);
  }
}
