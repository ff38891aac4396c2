package dev.capstile.internal.rules;

import dev.capstile.call.Field;
import dev.capstile.internal.scope.Resource;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises the syntax of regular expressions, shells, Windows and other agents' permission files.
 * Read as plain text it would match nothing, so each check throws an {@link
 * IllegalArgumentException} that gives the right spelling.
 */
final class ForeignSyntax {
  private static final Pattern SECOND_RULE =
      Pattern.compile("[\\s,;][\\w.*]++ on (?:[a-z]++:\\S|\\*)");
  private static final Pattern TERM =
      Pattern.compile(
          "\\s(?:(?:except|unless|but not|when|if|where):?\\s++(?:[a-z]++:\\S|!?(?:has\\(|args\\.|call\\.)|[.*~]*+/)"
              + "|(?:limit|until|expires_at):?\\s++\\d)");
  private static final Pattern REPETITION =
      Pattern.compile("](?:\\+|\\{\\d++(?:,\\d*+)?})|\\[\\[:|\\(\\?|\\(\\.[*+]\\)");
  private static final Pattern LIST =
      Pattern.compile("^[\\w.-]++:[\\[(][^,\\])]{2,}+,.*[\\])]$|\\*\\.\\[\\w{2,}+[,|]");
  private static final Pattern NUMBERS =
      Pattern.compile("(?<!\\\\)\\[\\d++-\\d{2,}+]|^(?!command:|file:)[\\w.-]++:\\d++\\.\\.\\d++$");
  private static final Pattern NETWORK =
      Pattern.compile("^(?:[^/]*//)?(?:\\d++(?:\\.\\d++){2}\\.0|\\[[\\w:]*::])/\\d{1,3}$");
  private static final Pattern COMMENT = Pattern.compile("^(?!command:).*\\s#\\s");
  private static final Pattern INVISIBLE =
      Pattern.compile(
          "[\\u00ad\\u200b\\u200e\\u200f\\u202a-\\u202e\\u2060\\ufeff]|:\\u00a0|\\u00a0$");
  private static final Pattern SYNTAX_NAME = Pattern.compile("^(?:glob|re|regexp?):");
  private static final Pattern NEGATION = Pattern.compile("^!|(?<!\\\\)!\\(|^not\\s");
  private static final Pattern REGEX =
      Pattern.compile(
          "^\\^|\\\\[dwsS](?:[+*{]|$)|\\.\\*\\\\|(?<![^/_-])\\.\\+|[_-]\\.\\*|\\\\\\.\\w++\\$$");

  /** Elsewhere in a path, .* is a dot file or any extension. */
  private static final Pattern REGEX_IN_FILE =
      Pattern.compile("^\\.\\*(?:[/.]|.+\\.\\*$)|\\w/\\.\\*$|\\w\\$$");

  private static final Pattern REGEX_IN_NAME =
      Pattern.compile("(?<![^/])\\.\\*|\\\\\\.|\\w\\.\\+$|[a-z/_-]%$");
  private static final Pattern VARIABLE =
      Pattern.compile(
          "(?<![^/])\\$(?:\\{\\w++}|\\(|env:|([A-Z_][A-Z_\\d]++)(?![^/]))|%([A-Z_]{3,})%");
  private static final Pattern BACKSLASH = Pattern.compile("\\\\(?![\\[\\]{}()?,|$!^ ])");

  private static final Pattern PERMISSION = Pattern.compile("(\\w++)(?:\\((.*)\\))?");
  private static final Pattern MCP_TOOL = Pattern.compile("mcp__(.+?)(?:__(.+))?");

  private ForeignSyntax() {}

  /** Checks a scope before it is taken apart into alternatives. */
  static void checkWhole(String scope) {
    refuse(SECOND_RULE, scope, "it holds a second rule; give each rule a list item of its own");
    refuse(
        TERM,
        scope,
        "write the rule's terms as keys of their own: {cap: ..., except: ..., when: ...}");
    refuse(REPETITION, scope, "it is not a regular expression; write * for any text, as in [0-9]*");
    refuse(LIST, scope, "write alternatives in braces, as in {a,b}");
    refuse(NUMBERS, scope, "write a range of numbers in braces, as in {1..20}");
    refuse(COMMENT, scope, "put the comment outside the quotes, or write [#] for that character");
    refuse(INVISIBLE, scope, "it holds an invisible character; type it again");
  }

  /** Checks that no field of the call lacks its prefix. */
  static void checkFields(String path) {
    for (Field field : Field.values()) {
      if (path.contains("{" + field.jsonName() + "}")) {
        throw new IllegalArgumentException(
            "write {call." + field.jsonName() + "} for the caller's own, or * for any");
      }
    }
  }

  /** Checks one alternative. */
  static void checkPath(String type, String path) {
    boolean file = type.equals(Resource.FILE);
    boolean command = type.equals(Resource.COMMAND);
    refuse(
        NEGATION,
        path,
        "a scope cannot be negated; write the rule on "
            + type
            + ":**, and list what it leaves out under except");
    refuse(SYNTAX_NAME, path, "a scope is always a pattern with * and **; leave the prefix out");
    if (REGEX.matcher(path).find()
        || (!command && (file ? REGEX_IN_FILE : REGEX_IN_NAME).matcher(path).find())) {
      // A URL may hold a password or a token, so it is not repeated.
      String glob = type.equals(Resource.URL) ? "https://*.example.com/**" : asGlob(path, file);
      throw new IllegalArgumentException(
          "it is not a regular expression; write %s:%s%s"
              .formatted(
                  type, glob, path.contains(".*") ? ", or [.]* for a dot and any text" : ""));
    }
    if (!command) {
      checkVariables(file ? path.replaceFirst("^\\$(?:HOME|\\{HOME})(?=/|$)", "~") : path);
    }
    if (type.equals(Resource.URL)) {
      refuse(NETWORK, path, "write a range of addresses with a *, as in url:10.* or url:192.168.*");
    }
    if (file) {
      checkFile(path);
    } else if (!command && !type.equals(Resource.URL) && path.matches("(.*/)?\\.\\.?(/.*)?")) {
      throw new IllegalArgumentException("only a file's path can hold . or ..; write file:" + path);
    }
  }

  private static void checkVariables(String path) {
    Matcher variable = VARIABLE.matcher(path);
    if (variable.find()) {
      String name = variable.group(1) == null ? variable.group(2) : variable.group(1);
      throw new IllegalArgumentException(
          "write ~ for the home folder, ${%s} in a configuration for a variable, or \\$ for a dollar sign"
              .formatted(name == null ? "NAME" : name));
    }
  }

  private static void checkFile(String path) {
    if (path.matches("/*[A-Za-z]:[/\\\\].*")) {
      throw new IllegalArgumentException(
          "a path has no drive letter; write it like file:~/keys or file:/mnt/c/keys");
    }
    refuse(BACKSLASH, path, "write it with slashes: file:" + path.replace('\\', '/'));
    if (path.matches("~[a-z][\\w.-]*/.*")) {
      throw new IllegalArgumentException("write ~/ for the home folder, or another user's in full");
    }
    if (path.matches("//[.~]/.*")) {
      throw new IllegalArgumentException("write file:" + path.substring(2));
    }
  }

  /** The rule that says here what {@code text} says in another agent's permission file. */
  static Optional<String> asRule(String text) {
    Matcher tool = MCP_TOOL.matcher(text);
    if (tool.matches()) {
      return Optional.of(
          "tool." + tool.group(1) + "." + (tool.group(2) == null ? "*" : tool.group(2)));
    }
    Matcher permission = PERMISSION.matcher(text);
    String name =
        switch (permission.matches() ? permission.group(1) : "") {
          case "Bash", "Shell", "ShellTool", "run_shell_command" -> "shell.run";
          case "Read", "Glob", "Grep" -> "fs.read";
          case "Edit", "MultiEdit", "NotebookEdit", "Write" -> "fs.write";
          case "WebFetch" -> "web.open";
          default -> null;
        };
    if (name == null || permission.group(2) == null) {
      return Optional.ofNullable(name);
    }
    String inside = permission.group(2);
    return Optional.of(
        name
            + switch (name) {
              case "shell.run" -> " on command:" + inside.replaceFirst("[: ]\\*$", " **");
              case "web.open" ->
                  " on url:https://"
                      + inside.toLowerCase(Locale.ROOT).replaceFirst("^domain:|^https?://", "")
                      + "/**";
              default -> " on file:" + inside.replaceFirst("^//", "/");
            });
  }

  private static String asGlob(String regex, boolean file) {
    String glob =
        regex
            .replaceAll("^\\^|\\$$", "")
            .replaceAll("\\\\s[+*]?", " ")
            .replaceAll("\\.[*+]|\\\\[dwS][+*]?|%$", "*")
            .replace("\\", "");
    return file ? glob.replaceFirst("^\\*/", "**/") : glob;
  }

  private static void refuse(Pattern mistake, String text, String cause) {
    if (mistake.matcher(text).find()) {
      throw new IllegalArgumentException(cause);
    }
  }
}
