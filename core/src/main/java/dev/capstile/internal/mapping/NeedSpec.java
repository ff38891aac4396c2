package dev.capstile.internal.mapping;

import dev.capstile.internal.source.Origin;
import org.jspecify.annotations.Nullable;

/**
 * A need of a tool as it was declared, before its template is parsed.
 *
 * @param cap {@code NAME} or {@code NAME on TEMPLATE}
 * @param when a CEL condition; the need applies unless it is false
 * @param subtree whether each existing descendant of a {@code file:} resource is a need too
 * @param whole whether the tool may reach anything under the resource, whatever exists there now
 * @param writes whether a call to which this need applies is a write, though others only read
 * @param parents whether each missing parent of a {@code file:} resource is a need too
 * @param receives the template of a folder whose descendants will land under this resource
 * @param lists whether the tool shows the names at any depth below a {@code file:} resource
 * @param excludeWith the argument in which such a tool takes glob patterns to leave out
 */
public record NeedSpec(
    String cap,
    @Nullable String when,
    boolean subtree,
    boolean whole,
    boolean writes,
    boolean parents,
    @Nullable String receives,
    boolean lists,
    @Nullable String excludeWith,
    Origin origin) {

  /** A need with none of the other options. */
  public NeedSpec(String cap, @Nullable String when, boolean subtree, Origin origin) {
    this(cap, when, subtree, false, false, false, null, false, null, origin);
  }
}
