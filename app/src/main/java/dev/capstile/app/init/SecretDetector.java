package dev.capstile.app.init;

import java.io.File;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Guesses what may be secret. When in doubt it says yes, because a value that is moved to a file by
 * mistake still works.
 */
final class SecretDetector {
  private static final String CREDENTIAL =
      "(?:token|key|secret|pass|pwd|auth|credential|cookie|bearer|dsn|(?<![a-z])(?:pw|pat|pin)(?![a-z]))";
  private static final Pattern CREDENTIAL_NAME = Pattern.compile("(?i)" + CREDENTIAL);
  private static final Pattern CREDENTIAL_OPTION =
      Pattern.compile("-[aktpuHP]|(?i)-[\\w-]*(?:" + CREDENTIAL + "|header)[\\w-]*");

  /** A credential's name and then its value; a URL's user or query; a script or a document. */
  private static final Pattern HOLDS_CREDENTIAL =
      Pattern.compile(
          "(?i)" + CREDENTIAL + "[\\w-]{0,40}[=:\\s]|://[^/]{0,2000}@|:[^/@]{1,200}@|[?\\s{]");

  /** More letters and digits in a row than a word has, a UUID, or a key's usual start. */
  private static final Pattern RANDOM =
      Pattern.compile(
          "(?<!\\p{Alnum})(?:(?=\\p{Alpha}*+\\d)\\p{Alnum}{10}"
              + "|(?![a-z]*+(?![A-Z]))\\p{Alpha}{16}|\\p{Alpha}{24}"
              + "|\\p{XDigit}{8}-\\p{XDigit}{4}-|(?:[sprx]k|gh[pousr]|glpat|xox[a-z]|hf|key)[_-])");

  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)([A-Z][A-Z0-9_]*)=([^=].*)");
  private static final Pattern SWITCH = Pattern.compile("(?i)|true|false|yes|no|on|off|\\d{1,5}");
  private static final Pattern SETTING =
      Pattern.compile("(?i)(?:.*[_-])?(?:level|env|mode|region|format|toolsets|transport|lang|tz)");
  private static final Pattern PATH = Pattern.compile("(?:~|\\.{1,2})/[\\w./-]*");

  /** What a reader needs to know the value for what it is: an option, a scheme, a host. */
  private static final Pattern LABEL =
      Pattern.compile(
          "(?:(?:--[a-z][a-z-]*|[A-Z][A-Z_]*)=(?=[^=])|[A-Z][A-Za-z-]*: )?"
              + "(?:Bearer |Basic |https?://[a-z0-9.-]+(?::\\d+)?(?:/|$))?");

  private SecretDetector() {}

  /** Whether the value of an environment variable or a header may be secret. Most may. */
  static boolean inValue(String name, String value) {
    return CREDENTIAL_NAME.matcher(name).find()
        || !(SWITCH.matcher(value).matches()
            || PATH.matcher(value).matches()
            || isOnDisk(value.split(":", -1)[0])
            || (SETTING.matcher(name).matches() && !inText(value)));
  }

  /** Whether an argument may be secret, by its own look or by the one before it. */
  static boolean inArgument(String previous, String argument) {
    Matcher assignment = ASSIGNMENT.matcher(argument);
    if (assignment.matches() && inValue(assignment.group(1), assignment.group(2))) {
      return true;
    }
    return (CREDENTIAL_OPTION.matcher(previous).matches() && !argument.startsWith("--"))
        || inText(argument);
  }

  /** Whether a URL, a command or other text with no name may hold a secret. */
  static boolean inText(String text) {
    File file = new File(text);
    if (isOnDisk(text)) {
      return false;
    }
    // Only the end of a path that does not exist yet is in doubt.
    String parent = file.getParent();
    String rest = parent != null && isOnDisk(parent) ? file.getName() : text;
    return HOLDS_CREDENTIAL.matcher(rest).find() || RANDOM.matcher(rest).find();
  }

  /** The start of a secret value that can be shown. */
  static String label(String value) {
    Matcher label = LABEL.matcher(value);
    return label.lookingAt() && !RANDOM.matcher(label.group()).find() ? label.group() : "";
  }

  private static boolean isOnDisk(String path) {
    return path.length() > 1 && path.startsWith("/") && new File(path).exists();
  }
}
