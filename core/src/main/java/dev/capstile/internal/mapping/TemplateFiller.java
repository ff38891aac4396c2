package dev.capstile.internal.mapping;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.scope.Resource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills templates with the values of one call, and keeps the arguments in step with the result. */
final class TemplateFiller {
  /** In a value that reaches the tool unchanged, these could end or disguise a part of a URL. */
  private static final Pattern URL_SYNTAX = Pattern.compile("[?#%@\\\\]");

  /** The start of a URL that has come to its path, and not yet to its query. */
  private static final Pattern INTO_PATH = Pattern.compile("\\w+://[^/?#]+/[^?#]*");

  private final Call call;
  private final @Nullable Path folder;
  private final ResourceResolver resolver;
  private final ArgumentRewrites rewrites;

  TemplateFiller(Call call, Path base, @Nullable Path folder) {
    this.call = call;
    this.folder = folder;
    this.resolver = new ResourceResolver(base);
    this.rewrites = new ArgumentRewrites(call);
  }

  /** Everything that the template names in this call. */
  List<ResolvedResource> fill(NeedScopeTemplate template) throws Refusal {
    List<ResolvedResource> filled = new ArrayList<>();
    for (NeedScopeTemplate one : (folder == null ? template : template.in(folder)).expand(call)) {
      String type = one.type();
      try {
        filled.add(
            type == null
                ? whole(one)
                : ResourceResolver.isResolved(type) ? place(type, one) : plain(type, one));
      } catch (IllegalArgumentException e) {
        throw one.placeholders().isEmpty()
            ? new Refusal(Reason.INVALID_ARGUMENTS, "the tool's own resource: " + e.getMessage())
            : one.placeholders().getLast().invalid(e.getMessage());
      }
    }
    return filled;
  }

  /** The value of a template's one placeholder, or of each element that it names. */
  List<String> texts(NeedScopeTemplate template) throws Refusal {
    List<String> texts = new ArrayList<>();
    for (NeedScopeTemplate one : template.expand(call)) {
      texts.add(one.placeholders().getFirst().text(call));
    }
    return texts;
  }

  /** The arguments as the tool must get them, after all that has been filled. */
  Map<String, @Nullable Object> args() {
    return rewrites.apply();
  }

  private ResolvedResource whole(NeedScopeTemplate template) throws Refusal {
    Placeholder placeholder = template.placeholders().getFirst();
    ResolvedResource target = resolver.of(placeholder.text(call));
    String type = target.resource().type();
    if (ResourceResolver.isResolved(type)) {
      if (placeholder.isArgument()) {
        rewrites.set(placeholder, type + ":" + target.spelling());
      }
      return target;
    }
    long caseless = placeholder.lower() ? -1 : 0;
    return new ResolvedResource(
        new Resource(type, target.resource().segments(), caseless), target.spelling());
  }

  private ResolvedResource plain(String type, NeedScopeTemplate template) throws Refusal {
    List<String> segments = new ArrayList<>(List.of(template.literals().getFirst().split("/", -1)));
    long caseless = 0;
    for (int i = 0; i < template.placeholders().size(); i++) {
      Placeholder placeholder = template.placeholders().get(i);
      String text = unchanged(type, placeholder);
      int first = segments.size() - 1;
      append(segments, placeholder.spans() ? text.split("/", -1) : new String[] {text});
      for (int at = first; placeholder.lower() && at < segments.size(); at++) {
        caseless |= Resource.caselessBit(at);
      }
      append(segments, template.literals().get(i + 1).split("/", -1));
    }
    return new ResolvedResource(new Resource(type, segments, caseless), String.join("/", segments));
  }

  /** The first of {@code more} continues the last segment. */
  private static void append(List<String> segments, String[] more) {
    segments.add(segments.removeLast() + more[0]);
    segments.addAll(List.of(more).subList(1, more.length));
  }

  private ResolvedResource place(String type, NeedScopeTemplate template) throws Refusal {
    if (template.isOnePlaceholder()) {
      Placeholder only = template.placeholders().getFirst();
      String text = only.spans() ? only.text(call) : unchanged(type, only);
      ResolvedResource target = resolver.of(type, text);
      if (only.isArgument()) {
        rewrites.set(only, target.spelling());
      }
      return target;
    }
    String path = template.literals().getFirst();
    for (int i = 0; i < template.placeholders().size(); i++) {
      Placeholder placeholder = template.placeholders().get(i);
      String after = template.literals().get(i + 1);
      boolean last = i == template.placeholders().size() - 1 && after.isEmpty();
      boolean wholeSegments =
          (path.isEmpty() || (path.endsWith("/") && !path.endsWith("://")))
              && (last || (after.startsWith("/") && type.equals(Resource.FILE)));
      if (placeholder.isFolder() && path.isEmpty()) {
        path = placeholder.text(call);
      } else if (placeholder.spans() && placeholder.isArgument() && wholeSegments) {
        path += resolved(type, path, placeholder);
      } else if (type.equals(Resource.URL)
          && !placeholder.spans()
          && INTO_PATH.matcher(path).matches()) {
        // Rules read %2F both ways, so it does not matter whether the tool encodes the slash.
        path += unchanged(type, placeholder, true).replace("/", "%2F");
      } else {
        path += unchanged(type, placeholder);
      }
      path += after;
    }
    return resolver.of(type, path);
  }

  /** Rewrites an argument so that, after {@code prefix}, it spells the real place. */
  private String resolved(String type, String prefix, Placeholder placeholder) throws Refusal {
    try {
      ResolvedResource target = resolver.of(type, prefix + placeholder.text(call));
      String text = prefix.isEmpty() ? target.spelling() : under(resolver.of(type, prefix), target);
      rewrites.set(placeholder, text);
      return text;
    } catch (IllegalArgumentException e) {
      throw placeholder.invalid(e.getMessage());
    }
  }

  private static String under(ResolvedResource folder, ResolvedResource target) {
    String start = folder.spelling().replaceFirst("/?$", "/");
    String path = target.spelling().equals(folder.spelling()) ? start : target.spelling();
    if (!path.startsWith(start)) {
      throw new IllegalArgumentException("it leads out of the place that the tool works in");
    }
    String rest = path.substring(start.length());
    // A tool might expand a leading ~, or take nothing for an absent argument.
    return target.file() != null && (rest.isEmpty() || rest.startsWith("~")) ? "./" + rest : rest;
  }

  /** A value that the tool gets as it is. */
  private String unchanged(String type, Placeholder placeholder) throws Refusal {
    return unchanged(type, placeholder, placeholder.spans() || !ResourceResolver.isResolved(type));
  }

  private String unchanged(String type, Placeholder placeholder, boolean takesSlash)
      throws Refusal {
    String text = placeholder.text(call);
    try {
      if (ResourceResolver.segments(text).size() > 1 && !takesSlash) {
        throw placeholder.invalid("it must be one name, with no slash");
      }
    } catch (IllegalArgumentException e) {
      throw placeholder.invalid(e.getMessage());
    }
    if (type.equals(Resource.URL) && URL_SYNTAX.matcher(text).find()) {
      throw placeholder.invalid("it holds a character that has a meaning in a URL");
    }
    return text;
  }
}
