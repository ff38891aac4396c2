package dev.capstile.app.init;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.app.init.ClientKind.Syntax;
import dev.capstile.internal.config.TextFiles;
import dev.capstile.internal.config.YamlScalars;
import dev.capstile.internal.scope.file.PathResolver;
import dev.capstile.internal.source.InvalidConfiguration;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Converts one server's values for the configuration. The client's variables become Capstile's, and
 * text that may be secret becomes a variable too, whose value is set aside for a file.
 */
final class ValueConverter {
  private static final Pattern NAMED =
      Pattern.compile("(?s)(?:env:)?([A-Za-z_]\\w*)(?::-(.*))?|input:([\\w.-]+)|file:(.+)");
  private static final Pattern PLACE =
      Pattern.compile(
          "\\$\\{(workspace(?:Folder|Root|FolderBasename|Path)|cwd|userHome|pathSeparator|/"
              + "|CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT|extensionPath)(?::-[^{}]*)?}");
  private static final Pattern PUNCTUATION = Pattern.compile("[\\s/:@=]*");

  private final ClientFile file;
  private final String server;
  private final Map<String, String> secrets = new LinkedHashMap<>();
  private final Map<String, String> passed = new LinkedHashMap<>();

  ValueConverter(ClientFile file, String server) {
    this.file = file;
    this.server = server;
  }

  /** The secrets that were set aside, by their variables. */
  Map<String, String> secrets() {
    return secrets;
  }

  /** The variables that the client must pass on to the gate, each in the client's spelling. */
  Map<String, String> passed() {
    return passed;
  }

  /**
   * A value in which the client expands variables.
   *
   * @param role what it is to the server, which names its secret
   */
  String translate(String role, String value, Predicate<String> mayBeSecret) {
    return translate(role, value, mayBeSecret, false);
  }

  private String translate(
      String role, String value, Predicate<String> mayBeSecret, boolean required) {
    String text = withPlaces(value);
    Matcher variables = file.client().syntax().variable().matcher(text);
    boolean secret =
        mayBeSecret.test(variables.replaceAll(found -> Matcher.quoteReplacement(fallback(found))));
    var out = new StringBuilder();
    int end = 0;
    for (MatchResult found : variables.reset().results().toList()) {
      out.append(literal(role, text.substring(end, found.start()), secret));
      String path = parsed(found).group(4);
      out.append(
          path == null ? variable(found, secret, required) : literal(role, content(path), true));
      end = found.end();
    }
    return out.append(literal(role, text.substring(end), secret)).toString();
  }

  /** A value that is of no use without its variables, such as a URL. */
  String whole(String role, String value, Predicate<String> mayBeSecret) {
    return translate(role, value, mayBeSecret, true);
  }

  /** The value of a header. */
  String header(String name, String value) {
    return whole(name, value, text -> SecretDetector.inValue(name, text));
  }

  /** A variable without which the server cannot be reached. */
  String required(String name) {
    pass(name);
    return "${" + name + "}";
  }

  /** The value of an environment variable. */
  String named(String name, String value) {
    return translate(name, value, text -> SecretDetector.inValue(name, text));
  }

  /** Text that stands for itself. */
  String literal(String role, String text, boolean secret) {
    String label = secret ? SecretDetector.label(text) : text;
    String rest = text.substring(label.length());
    if (PUNCTUATION.matcher(rest).matches()) {
      return YamlScalars.literal(text);
    }
    String stem = (server + "_" + role).replaceAll("\\W", "_").replaceFirst("^\\d", "_$0");
    String name = UniqueNames.unique(stem, secrets.keySet());
    // A secret's file is read without the white space around it.
    String core = rest.strip();
    secrets.put(name, core);
    int start = rest.indexOf(core);
    return label
        + rest.substring(0, start)
        + "${"
        + name
        + "}"
        + rest.substring(start + core.length());
  }

  /** A variable of the client's environment. Most clients take an unset one for empty. */
  String inherited(String name) {
    pass(name);
    return "${" + name + ":-}";
  }

  /** The text with the clients' variables for folders filled in. */
  String withPlaces(String text) {
    if (file.client().syntax() == Syntax.NONE) {
      return text;
    }
    return PLACE.matcher(text).replaceAll(found -> Matcher.quoteReplacement(place(found.group(1))));
  }

  private String place(String variable) {
    return switch (variable) {
      case "workspaceFolderBasename" -> String.valueOf(file.workspace().getFileName());
      case "userHome" -> ClientFile.HOME.toString();
      case "pathSeparator", "/" -> "/";
      case "CLAUDE_PLUGIN_ROOT", "extensionPath" -> String.valueOf(file.path().getParent());
      default -> file.workspace().toString();
    };
  }

  /** What opencode and Windsurf put in place of a file's name. */
  private String content(String name) {
    Path path = file.path().resolveSibling(PathResolver.expandHome(name));
    try {
      return TextFiles.read(path, new Origin(name, 0), "it").strip();
    } catch (InvalidConfiguration unreadable) {
      throw new ServerSkipped("the file " + name + " cannot be read");
    }
  }

  private String variable(MatchResult found, boolean secret, boolean required) {
    Matcher named = parsed(found);
    if (named.group(3) != null) {
      String name = "input_" + named.group(3).replaceAll("\\W", "_");
      passed.put(name, found.group());
      return "${" + name + (required ? "}" : ":-}");
    }
    String name = named.group(1);
    if (file.client() == ClientKind.VSCODE && !found.group().startsWith("${env:")) {
      throw new ServerSkipped("it uses ${" + name + "}, which only the editor can fill in");
    }
    @Nullable String fallback = named.group(2);
    if (fallback == null && !required && file.client() != ClientKind.CLAUDE_CODE) {
      return inherited(name);
    }
    pass(name);
    if (fallback != null && secret && !fallback.isBlank()) {
      secrets.put(name, fallback);
      return "${" + name + "}";
    }
    return "${" + name + (fallback == null ? "" : ":-" + fallback) + "}";
  }

  private void pass(String name) {
    passed.put(
        name,
        switch (file.client().syntax()) {
          case EDITOR -> "${env:" + name + "}";
          case BRACES -> "${" + name + ":-}";
          case NO_DOLLAR -> "{env:" + name + "}";
          case SHELL -> "$" + name;
          case NONE -> name;
        });
  }

  private static String fallback(MatchResult variable) {
    return requireNonNullElse(parsed(variable).group(2), "");
  }

  private static Matcher parsed(MatchResult variable) {
    String says = variable.group(1) != null ? variable.group(1) : variable.group(2);
    Matcher named = NAMED.matcher(says);
    if (!named.matches()) {
      throw new ServerSkipped("it uses a kind of ${variable} that only the client can fill in");
    }
    return named;
  }
}
