package dev.capstile.internal.mapping;

import dev.capstile.call.Call;
import dev.capstile.internal.rules.CapabilityText;
import dev.capstile.internal.rules.NeedShape;
import dev.capstile.internal.rules.condition.Condition;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.source.Origin;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link NeedSpec}, parsed and checked.
 *
 * @param scope null if the need names no resource
 */
record NeedTemplate(
    String name,
    @Nullable NeedScopeTemplate scope,
    @Nullable Condition when,
    @Nullable NeedScopeTemplate receives,
    NeedSpec spec) {

  static NeedTemplate parse(NeedSpec spec) {
    Origin origin = spec.origin();
    CapabilityText cap = LiteralNeeds.parseCap(spec.cap(), origin);
    NeedScopeTemplate scope = cap.scope().equals("*") ? null : checked(cap.scope(), origin);
    NeedScopeTemplate receives = spec.receives() == null ? null : checked(spec.receives(), origin);
    if ((spec.subtree() || spec.parents() || receives != null) && !mayBeFile(scope)) {
      throw origin.error("subtree, parents and receives are for needs on file: resources");
    }
    if (spec.lists() && !mayBeFile(scope)) {
      throw origin.error("lists is for needs on file: resources");
    }
    if (spec.excludeWith() != null && !spec.lists()) {
      throw origin.error("exclude_with is for a need that has 'lists: true'");
    }
    if (receives != null && !mayBeFile(receives)) {
      throw origin.error("receives must name a file: resource, like file:{+source}");
    }
    if (spec.whole() && scope == null) {
      throw origin.error(
          "whole is for a need with a scope; one with none reaches anything already");
    }
    Condition when = spec.when() == null ? null : Condition.parse(spec.when(), origin);
    return new NeedTemplate(cap.name(), scope, when, receives, spec);
  }

  NeedShape shape() {
    return scope == null
        ? new NeedShape(name, null, false)
        : new NeedShape(name, scope.type(), true, scope.resources(spec.whole()));
  }

  Stream<String> arguments() {
    return selectors().map(ArgumentPath::argument);
  }

  /** The way to each value that its templates or its condition name. */
  Stream<List<String>> argumentPaths() {
    return Stream.concat(
        selectors().map(ArgumentPath::names),
        Stream.ofNullable(when).flatMap(condition -> condition.argumentPaths().stream()));
  }

  private Stream<ArgumentPath> selectors() {
    return placeholders().map(Placeholder::selector);
  }

  /** Those that stand for arguments. */
  Stream<Placeholder> placeholders() {
    return Stream.concat(Stream.ofNullable(scope), Stream.ofNullable(receives))
        .flatMap(template -> template.placeholders().stream())
        .filter(Placeholder::isArgument);
  }

  boolean alwaysApplies() {
    return when == null && (scope == null || scope.alwaysApplies());
  }

  /** False only if the condition is: one that cannot be evaluated must not excuse a need. */
  boolean appliesTo(Call call) {
    return when == null || MappingConditions.mayHold(when, call);
  }

  private static NeedScopeTemplate checked(String scope, Origin origin) {
    NeedScopeTemplate template = NeedScopeTemplate.parse(scope, origin);
    String type = template.type();
    if (type != null && !ResourceResolver.isResolved(type)) {
      try {
        ResourceResolver.plain(type, String.join("x", template.literals()));
      } catch (IllegalArgumentException e) {
        throw origin.error("'" + scope + "' names no resource: " + e.getMessage());
      }
    }
    return template;
  }

  private static boolean mayBeFile(@Nullable NeedScopeTemplate template) {
    return template != null && (template.type() == null || Resource.FILE.equals(template.type()));
  }
}
