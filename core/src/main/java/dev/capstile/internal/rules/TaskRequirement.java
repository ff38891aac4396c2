package dev.capstile.internal.rules;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import dev.capstile.internal.source.Origin;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One cap of a task, with its parameters and the caller's fields filled in. */
public final class TaskRequirement {
  final CompiledRule cap;
  final Scope scope;
  final BoundFields bound;
  private final String scopeText;

  TaskRequirement(CompiledRule cap, TaskParameters parameters, BoundFields bound) {
    Origin origin = cap.spec().origin();
    this.scopeText =
        parameters.fill(CapabilityText.parse(cap.spec().cap(), origin).scope(), origin);
    this.cap = cap;
    this.scope = cap.scopeFor(bound);
    this.bound = bound;
  }

  /** Whether a rule can be written for exactly this: none can for a name with a star in it. */
  public boolean canBeSpelt() {
    return LiteralCharacters.canBeSpelt(scopeText);
  }

  /** Whether all of the other's names and resources are among this one's. */
  public boolean covers(TaskRequirement other) {
    return covers(other.cap.name(), other.scope);
  }

  boolean covers(String name, Scope resources) {
    return CapabilityNames.covers(cap.name(), name) && scope.covers(resources);
  }

  /** The one resource that is required; null if there are more. */
  public @Nullable Resource onlyResource() {
    return scope.isLiteral() ? scope.example() : null;
  }

  /** Whether this is about files, and takes in that one or anything below it. */
  public boolean reachesInto(Resource file) {
    List<Glob> tree = new ArrayList<>(file.segments().stream().map(Glob::literal).toList());
    tree.add(Glob.ANY_DEPTH);
    return scope.type() != null && scope.overlaps(Scope.of(file.type(), tree));
  }

  /** {@code NAME on SCOPE}. */
  @Override
  public String toString() {
    return cap.name() + " on " + LiteralCharacters.reveal(scopeText);
  }
}
