package dev.capstile.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Field;
import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A rule's scope or exception, before a call's fields are filled in.
 *
 * @param widest the scope with a wildcard for each field, and for the session's folder
 * @param inFolder whether the segments go on from an ACP session's folder
 * @param segments empty unless there is something to fill in
 */
record ScopeTemplate(
    Scope widest, Set<Field> fields, boolean inFolder, List<SegmentTemplate> segments) {
  static final ScopeTemplate ANY = new ScopeTemplate(Scope.ANY, Set.of(), false, List.of());

  static ScopeTemplate of(String type, boolean inFolder, List<SegmentTemplate> segments) {
    Set<Field> fields =
        segments.stream().flatMap(SegmentTemplate::fields).collect(Collectors.toUnmodifiableSet());
    Scope widest = fill(type, inFolder, segments, BoundFields.NONE);
    return new ScopeTemplate(
        widest, fields, inFolder, fields.isEmpty() && !inFolder ? List.of() : segments);
  }

  /** This scope, and all that lies under it. */
  ScopeTemplate withAllBelow() {
    List<SegmentTemplate> longer = new ArrayList<>(segments);
    longer.add(SegmentTemplate.of(Glob.ANY_DEPTH));
    return new ScopeTemplate(
        widest.withAllBelow(), fields, inFolder, isFixed() ? List.of() : longer);
  }

  /** Whether the scope is the same for every call. */
  boolean isFixed() {
    return fields.isEmpty() && !inFolder;
  }

  /** The scope for one call. What is not bound could be anything, so it is a wildcard. */
  Scope fill(BoundFields bound) {
    return isFixed() ? widest : fill(requireNonNull(widest.type()), inFolder, segments, bound);
  }

  private static Scope fill(
      String type, boolean inFolder, List<SegmentTemplate> segments, BoundFields bound) {
    List<Glob> globs = new ArrayList<>();
    Path folder = bound.folder();
    if (inFolder) {
      if (folder == null) {
        globs.add(Glob.ANY_DEPTH);
      } else {
        folder.forEach(name -> globs.add(Glob.literal(Resource.nfc(name.toString()))));
      }
    }
    segments.forEach(segment -> globs.add(segment.fill(bound.fields())));
    return Scope.of(type, globs);
  }

  boolean isBoundBy(BoundFields bound) {
    return isFixed()
        || (bound.fields().keySet().containsAll(fields) && (!inFolder || bound.folder() != null));
  }
}
