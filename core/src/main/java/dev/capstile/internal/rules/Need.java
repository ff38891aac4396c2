package dev.capstile.internal.rules;

import dev.capstile.internal.scope.Resource;
import dev.capstile.internal.scope.Scope;
import dev.capstile.internal.scope.file.SegmentMatcher;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One capability that a call must hold.
 *
 * @param name a dotted name without wildcards
 * @param resource what the call touches; null if it could touch anything
 * @param guard for {@link Kind#GUARDED}, the guarded part of the path, such as {@code
 *     .vscode/tasks.json}; for a connection, its host if that is private
 */
public record Need(String name, @Nullable Resource resource, Kind kind, @Nullable String guard) {
  private static final int HOST = 1;

  /** What it takes to meet a need. */
  public enum Kind {
    /** An allow or ask rule matches, and no deny does. */
    ORDINARY,
    /** As ordinary, but only a rule whose scope names the guarded segment lets it in. */
    GUARDED,
    /** As ordinary, and what a deny, ask or exception says of anything under it counts too. */
    WHOLE,
    /**
     * Nothing has to allow it, but a deny or ask of this name binds it: one that matches or, with
     * no resource, any.
     */
    UNLESS_DENIED,
    /** As {@link #UNLESS_DENIED}, and a deny or ask of anything under it counts too. */
    WHOLE_UNLESS_DENIED,
    /** The resource is one of Capstile's own files, which no rule can give. */
    OWN_FILE;

    /** Whether only denies and asks bear on it. */
    public boolean needsNoAllow() {
      return this == UNLESS_DENIED || this == WHOLE_UNLESS_DENIED;
    }
  }

  /** An ordinary need. */
  public static Need of(String name, @Nullable Resource resource) {
    return new Need(name, resource, Kind.ORDINARY, null);
  }

  /** The host, if this is a need to connect to one. */
  public Optional<String> host() {
    return name.equals("net.connect")
            && resource != null
            && resource.type().equals(Resource.URL)
            && resource.segments().size() > HOST
        ? Optional.of(resource.segments().get(HOST))
        : Optional.empty();
  }

  /** If this is a connection: the same to a private host, which only a rule that names it opens. */
  public Need toPrivateHost() {
    return host().map(host -> new Need(name, resource, kind, host)).orElse(this);
  }

  boolean hasPrivateHost() {
    return guard != null && host().isPresent();
  }

  /** Whether only a rule that names the guard lets it in. */
  boolean isGuarded() {
    return kind == Kind.GUARDED || hasPrivateHost();
  }

  /** Whether the scope spells out the guard's first name, at each place where the guard occurs. */
  public boolean isUnlockedBy(Scope scope) {
    Resource guarded = resource;
    if (guard == null || guarded == null) {
      return true;
    }
    return hasPrivateHost()
        ? scope.spellsOut(guarded, HOST)
        : SegmentMatcher.occurrences(guarded, List.of(guard.split("/", -1)))
            .allMatch(index -> scope.spellsOut(guarded, index));
  }

  /**
   * The capability of an allow that meets this need. For a command it covers the program, or its
   * subcommand, with any arguments.
   */
  public String asRule() {
    if (resource == null
        || !resource.type().equals(Resource.COMMAND)
        || resource.segments().isEmpty()) {
      return toString();
    }
    List<String> words =
        resource.abridged().segments().stream()
            .filter(word -> !word.equals(Resource.OMITTED))
            .map(word -> word.replaceAll("[^\\p{L}\\p{N}_./~+@:\\[-]++", "*"))
            .toList();
    String between = words.getFirst().equals(".") ? "/" : " ";
    return name + " on command:" + String.join(between, words) + between + "**";
  }

  /** {@code NAME on RESOURCE}. */
  @Override
  public String toString() {
    return name + " on " + (resource == null ? "*" : resource);
  }
}
