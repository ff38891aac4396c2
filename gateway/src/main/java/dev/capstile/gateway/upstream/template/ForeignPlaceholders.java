package dev.capstile.gateway.upstream.template;

import dev.capstile.internal.config.MisspeltArguments;
import dev.capstile.internal.config.YamlNode;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses a placeholder that is written as another program would have it, such as {@code :order} or
 * <code>{{order}}</code>. It would be sent as it stands, and the argument would not.
 */
public final class ForeignPlaceholders {
  private static final String NAME = "([\\p{L}_][\\w.-]*)";
  private static final Pattern DOUBLED = Pattern.compile("\\{\\{ *\\.?" + NAME + " *}}");
  private static final Pattern WHOLE_VALUE =
      Pattern.compile("(?:--[\\w-]+=)?([:$<]" + NAME + ">?)");
  private static final Pattern IN_A_PATH =
      Pattern.compile("(?:(?:^|/):|<(?:\\w+:)?|\\[|\\{\\{ *)" + NAME);

  /** OData and FHIR have such segments of their own, as in {@code /orders/$count}. */
  private static final Pattern DOLLAR_SEGMENT = Pattern.compile("/\\$" + NAME);

  private static final Pattern IN_A_HEADER =
      Pattern.compile("\\{ *\\+?[A-Za-z_][\\w.]*(?:[?=|][^{}]*)? *}");

  private ForeignPlaceholders() {}

  /** Checks every template of a declared tool. */
  public static void refuseIn(YamlNode tool) {
    Set<String> arguments = MisspeltArguments.of(tool);
    tool.find("path").ifPresent(path -> checkPath(path, arguments));
    for (String key : List.of("query", "body", "run", "stdin")) {
      tool.find(key).stream()
          .flatMap(YamlNode::scalars)
          .forEach(text -> checkValue(text, arguments));
    }
  }

  /** Checks a header, which is no template. */
  public static void refuseInHeader(YamlNode header) {
    if (header
        .scalars()
        .anyMatch(text -> IN_A_HEADER.matcher(text.variables().blankedOut()).find())) {
      throw header
          .origin()
          .error(
              "a header is the same for every call, so a placeholder is not filled in. A variable is"
                  + " written ${NAME}; endpoint and REST tools get the actor and the workspace in"
                  + " x-capstile-actor-id and x-capstile-workspace-id (see 'header_prefix')");
    }
  }

  private static void checkPath(YamlNode path, Set<String> arguments) {
    Matcher found = IN_A_PATH.matcher(path.variables().blankedOut());
    if (found.find()) {
      throw mistake(path, found.group(1), "percent-encode it, as %3A for a colon");
    }
    for (MatchResult segment :
        DOLLAR_SEGMENT.matcher(path.variables().blankedOut()).results().toList()) {
      if (arguments.contains(segment.group(1))) {
        throw mistake(path, segment.group(1), "write %24 for the dollar sign");
      }
    }
  }

  private static void checkValue(YamlNode node, Set<String> arguments) {
    String text = node.variables().blankedOut();
    Matcher whole = WHOLE_VALUE.matcher(text);
    if (whole.matches() && isKnown(whole.group(2), arguments)) {
      throw mistake(node, whole.group(2), "write ${'" + whole.group(1) + "'}");
    }
    // Where there are other doubled braces, the text is a language that uses them, like GraphQL.
    if (DOUBLED.matcher(text).replaceAll("").contains("{{")) {
      return;
    }
    for (MatchResult found : DOUBLED.matcher(text).results().toList()) {
      // Git's HEAD@{{upstream}} and curl's %{{http_code}} do mean the braces.
      boolean standsAlone = found.start() == 0 || " =".indexOf(text.charAt(found.start() - 1)) >= 0;
      if (standsAlone || isKnown(found.group(1), arguments)) {
        throw mistake(node, found.group(1), "write ${'" + found.group() + "'}");
      }
    }
  }

  private static boolean isKnown(String name, Set<String> arguments) {
    return arguments.contains(name) || name.startsWith("call.") || name.startsWith("args.");
  }

  private static RuntimeException mistake(YamlNode node, String name, String ifMeant) {
    return node.origin()
        .error(
            "write this placeholder as {%s}, or a variable as ${NAME}; if it is plain text, %s"
                .formatted(name.replaceFirst("^args\\.", ""), ifMeant));
  }
}
