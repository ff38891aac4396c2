package dev.capstile.internal.rules;

import static java.util.Objects.requireNonNullElse;

import dev.capstile.internal.source.Origin;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A capability's text, split at {@code on}.
 *
 * @param name a dotted name, which may end in {@code .*} or be {@code *}
 * @param scope {@code *} if the text has none; else {@code type:path}, or a template that starts
 *     with a placeholder
 */
public record CapabilityText(String name, String scope) {
  private static final Pattern FORM = Pattern.compile("([^\\s\\h]+)(?:[\\s\\h]+on[\\s\\h]+(.+))?");
  private static final Pattern NAME =
      Pattern.compile("\\*|[^.*:{}]++(?:\\.[^.*:{}]++)*+(?:\\.\\*)?");
  private static final Pattern SCOPE = Pattern.compile("\\*|\\{.+|[A-Za-z][\\w.-]*:\\S.*");

  /** Splits {@code NAME} or {@code NAME on SCOPE}, and checks the syntax of both. */
  public static CapabilityText parse(String text, Origin origin) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches() || !NAME.matcher(form.group(1)).matches()) {
      refuseForeign(text, origin);
    }
    if (!form.matches()) {
      throw origin.error("'" + text + "' is not a capability; write NAME or NAME on SCOPE");
    }
    String name = form.group(1);
    if (!NAME.matcher(name).matches()) {
      throw origin.error(
          "'" + name + "' is not a capability's name; write it like github.read, github.* or *");
    }
    return new CapabilityText(name, checkedScope(requireNonNullElse(form.group(2), "*"), origin));
  }

  /** Refuses an entry of another agent's permission file, with the rule that says the same. */
  static void refuseForeign(String text, Origin origin) {
    String rule = ForeignSyntax.asRule(text.strip()).orElse(null);
    if (rule != null) {
      throw origin.error("'" + text + "' is not a capability; write '" + rule + "'");
    }
  }

  static boolean isScope(String text) {
    return SCOPE.matcher(text).matches();
  }

  static String checkedScope(String scope, Origin origin) {
    if (!isScope(scope)) {
      throw origin.error(
          "'" + scope + "' is not a scope; write * or TYPE:PATH, like file:./docs/** or repo:a/b");
    }
    return scope;
  }

  @Override
  public String toString() {
    return name + " on " + scope;
  }
}
