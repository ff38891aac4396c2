package dev.capstile.internal.mapping;

import dev.capstile.call.Call;
import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import dev.capstile.internal.source.Origin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The scope of a need: literal text around placeholders.
 *
 * @param type null if the only placeholder gives the whole resource
 * @param literals the text before each placeholder, and then that after the last
 */
record NeedScopeTemplate(
    @Nullable String type, List<String> literals, List<Placeholder> placeholders) {
  /** More than a model writes in one call, and few enough to resolve on disk in a moment. */
  static final int MAX_ELEMENTS = 1_000;

  private static final Pattern BRACES = Pattern.compile("\\{([^{}]*)\\}");
  private static final Pattern TYPED = Pattern.compile("([^:{}]+):(.+)");

  static NeedScopeTemplate parse(String scope, Origin origin) {
    Matcher typed = TYPED.matcher(scope);
    if (!typed.matches() && !BRACES.matcher(scope).matches()) {
      throw origin.error("'" + scope + "' must be TYPE:PATH, or one placeholder for all of that");
    }
    String path = typed.matches() ? typed.group(2) : scope;
    List<String> literals = List.of(BRACES.split(path, -1));
    if (literals.stream().anyMatch(text -> text.contains("{") || text.contains("}"))) {
      throw origin.error("'" + scope + "' has a brace with no partner");
    }
    return new NeedScopeTemplate(
        typed.matches() ? typed.group(1) : null,
        literals,
        BRACES.matcher(path).results().map(in -> Placeholder.parse(in.group(1), origin)).toList());
  }

  /** Whether each call that is not refused fills this template at least once. */
  boolean alwaysApplies() {
    return placeholders.stream().noneMatch(p -> p.optional() || p.selector().firstList() != null);
  }

  /**
   * All that this can be filled to; null for a type whose resources are not its template's text.
   *
   * @param whole whether what lies under them counts too
   */
  @Nullable Scope resources(boolean whole) {
    if (type == null || ResourceResolver.isResolved(type) || type.equals(Resource.COMMAND)) {
      return null;
    }
    // No literal holds a brace, so one can stand for a value, and two for one that spans.
    var path = new StringBuilder(literals.getFirst());
    for (int i = 0; i < placeholders.size(); i++) {
      path.append(placeholders.get(i).spans() ? "{}" : "{").append(literals.get(i + 1));
    }
    List<Glob> segments = new ArrayList<>();
    for (String segment : path.toString().split("/", -1)) {
      int spans = segment.indexOf('}');
      segments.add(
          Glob.of(List.of((spans < 0 ? segment : segment.substring(0, spans)).split("\\{", -1))));
      if (spans >= 0) {
        segments.add(Glob.ANY_DEPTH);
      }
    }
    if (whole) {
      segments.add(Glob.ANY_DEPTH);
    }
    return Scope.of(type, segments);
  }

  /** Whether the one placeholder is a shell line. */
  boolean isCommandLine() {
    return Resource.COMMAND.equals(type) && isOnePlaceholder();
  }

  /** This template for a call in an ACP session. */
  NeedScopeTemplate in(Path folder) {
    return new NeedScopeTemplate(
        type, literals, placeholders.stream().map(p -> p.in(folder)).toList());
  }

  /** Whether one placeholder is the whole path. */
  boolean isOnePlaceholder() {
    return literals.equals(List.of("", ""));
  }

  /**
   * One template for each resource that the call names, with every list's element chosen.
   * Placeholders in the same list take the same element; different lists give every combination.
   */
  List<NeedScopeTemplate> expand(Call call) throws Refusal {
    List<NeedScopeTemplate> expanded = new ArrayList<>();
    expand(call, expanded, MAX_ELEMENTS);
    return expanded;
  }

  /** Returns what is left of the budget, which skipped elements use up too. */
  private int expand(Call call, List<NeedScopeTemplate> into, int budget) throws Refusal {
    for (Placeholder placeholder : placeholders) {
      ArgumentPath list = placeholder.selector().firstList();
      if (list == null) {
        continue;
      }
      List<?> elements = placeholder.elements(list, call);
      if (elements == null && !placeholder.optional()) {
        throw placeholder.missing();
      }
      if (elements == null || elements.isEmpty()) {
        return budget - 1;
      }
      int left = budget;
      for (int i = 0; i < elements.size(); i++) {
        left = choose(list, i).expand(call, into, left);
        if (left < 0) {
          throw new Refusal(
              Reason.TOO_LARGE,
              "argument '" + list + "': it names more than " + MAX_ELEMENTS + " things");
        }
      }
      return left;
    }
    if (!isSkipped(call)) {
      into.add(this);
    }
    return budget - 1;
  }

  private NeedScopeTemplate choose(ArgumentPath list, int index) {
    return new NeedScopeTemplate(
        type, literals, placeholders.stream().map(p -> p.choose(list, index)).toList());
  }

  private boolean isSkipped(Call call) throws Refusal {
    for (Placeholder placeholder : placeholders) {
      if (placeholder.optional() && placeholder.given(call) == null) {
        return true;
      }
    }
    return false;
  }
}
