package dev.capstile.gateway.upstream.rest;

import dev.capstile.call.Call;
import dev.capstile.gateway.upstream.http.Percent;
import dev.capstile.gateway.upstream.template.TemplateSlot;
import dev.capstile.gateway.upstream.template.TextTemplate;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.config.YamlNode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The path of a REST tool. No argument can add to it more than its own slot stands for. */
final class PathTemplate {
  /** What RFC 3986 lets a path hold. */
  private static final Pattern LITERAL =
      Pattern.compile("(?:[\\w.~!$&'()*+,;=:@/-]|%\\p{XDigit}{2})*+");

  /** Also behind an encoded slash, or a backslash, which some servers take for a separator. */
  private static final Pattern DOTS = Pattern.compile("(?:^|[/\\\\])\\.\\.?(?:$|[/\\\\])");

  private final String base;
  private final TextTemplate template;

  PathTemplate(String basePath, YamlNode node) {
    template = new TextTemplate(node);
    String first = template.literals().getFirst();
    base = basePath.replaceFirst("/+$", "") + (first.startsWith("/") ? "" : "/");
    if (first.startsWith("//")
        || first.contains("://")
        || !template.literals().stream().allMatch(LITERAL.asMatchPredicate())) {
      throw node.origin()
          .error(
              "path is what follows the server's URL, percent-encoded; a query belongs under 'query'");
    }
    if (template.slots().stream().anyMatch(slot -> slot.optional() || slot.each())) {
      throw node.origin().error("a path has no room for {a?} or {a[]}; {a=x} gives a default");
    }
  }

  Stream<String> arguments() {
    return template.arguments();
  }

  Stream<TemplateSlot> slots() {
    return template.slots().stream();
  }

  String fill(Call call) throws Refusal {
    return base + template.fill(call, PathTemplate::encode).getFirst();
  }

  private static String encode(TemplateSlot slot, String text) throws Refusal {
    List<String> segments = slot.spans() ? List.of(text.split("/", -1)) : List.of(text);
    if (segments.contains("")) {
      throw slot.invalid("it is empty, or has an empty segment");
    }
    if (DOTS.matcher(text).find()) {
      throw slot.invalid("it has '.' or '..' as a segment");
    }
    return segments.stream().map(Percent::component).collect(Collectors.joining("/"));
  }
}
