package dev.capstile.internal.rules;

import dev.capstile.internal.scope.Scope;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a tool's need before there is a call.
 *
 * @param type the resource's type; null if an argument gives it, or if there is no resource
 * @param scoped whether the need names a resource
 * @param resources all that its template can give; null if any resource of the type is possible
 */
public record NeedShape(
    String name, @Nullable String type, boolean scoped, @Nullable Scope resources) {

  /** A need that can have any resource of its type. */
  public NeedShape(String name, @Nullable String type, boolean scoped) {
    this(name, type, scoped, null);
  }

  /** Whether some resource of this shape could be in the scope. */
  boolean mayLieIn(Scope scope) {
    return resources == null ? fits(scope) : resources.overlaps(scope);
  }

  /** How a rule for all of this shape is spelt. */
  String example() {
    return resources == null ? type + ":" : resources.toString();
  }

  /** Whether a resource of this shape could be of the scope's type. */
  boolean fits(Scope scope) {
    return type == null || scope.type() == null || type.equals(scope.type());
  }
}
