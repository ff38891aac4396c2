package dev.capstile.internal.scope;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of resources: all of them, or those of one type whose path fits a pattern. A scope is made
 * of segments and never of text, so a folder or value with a {@code *} in its name stays literal.
 */
public final class Scope {
  /** {@code *}: every resource of every type. */
  public static final Scope ANY = new Scope(null, List.of(Glob.ANY_DEPTH));

  private final @Nullable String type;
  private final char[] packed;
  private final Glob[] segments;

  private Scope(@Nullable String type, List<Glob> segments) {
    this.type = type == null ? null : type.intern();
    this.segments = segments.toArray(Glob[]::new);
    this.packed = PackedGlobs.of(this.segments);
  }

  /** The resources of one type whose segments fit these. */
  public static Scope of(String type, List<Glob> segments) {
    return new Scope(type, segments);
  }

  /** This scope, and all that lies under its resources. */
  public Scope withAllBelow() {
    return type == null
        ? this
        : of(type, Stream.concat(Stream.of(segments), Stream.of(Glob.ANY_DEPTH)).toList());
  }

  /** The type of the resources; null for {@link #ANY}. */
  public @Nullable String type() {
    return type;
  }

  /** Takes at most one step for each pair of a segment here and a segment of the resource. */
  public boolean matches(Resource resource) {
    if (type != null && !type.equals(resource.type())) {
      return false;
    }
    List<String> path = resource.segments();
    int next = 0;
    int at = 0;
    // Only the latest ** is ever stretched: whatever an earlier one could take, it can take too.
    int afterAnyDepth = -1;
    int stretchedTo = 0;
    while (at < path.size()) {
      if (next < packed.length && PackedGlobs.isAnyDepth(packed, next)) {
        next = PackedGlobs.after(packed, next);
        if (next == packed.length) {
          return true;
        }
        afterAnyDepth = next;
        stretchedTo = at;
      } else if (next < packed.length
          && PackedGlobs.matches(packed, next, segments, path.get(at), resource.ignoresCase(at))) {
        next = PackedGlobs.after(packed, next);
        at++;
      } else if (afterAnyDepth >= 0) {
        next = afterAnyDepth;
        at = ++stretchedTo;
      } else {
        return false;
      }
    }
    while (next < packed.length && PackedGlobs.isAnyDepth(packed, next)) {
      next = PackedGlobs.after(packed, next);
    }
    return next == packed.length;
  }

  /**
   * True only if every resource of {@code other} is in this scope. It may be false although that
   * holds, where the proof would need a different pairing of segments for different resources.
   */
  public boolean covers(Scope other) {
    if (type != null && !type.equals(other.type)) {
      return false;
    }
    Glob[] theirs = other.segments;
    // covered[i][j]: whether our segments from i on cover theirs from j on.
    boolean[][] covered = new boolean[segments.length + 1][theirs.length + 1];
    for (int i = segments.length; i >= 0; i--) {
      boolean stretches = touchesAnyDepth(i);
      for (int j = theirs.length; j >= 0; j--) {
        boolean more = j < theirs.length;
        if (stretches && more && covered[i][j + 1]) {
          covered[i][j] = true;
        } else if (i == segments.length) {
          covered[i][j] = !more;
        } else if (segments[i].isAnyDepth()) {
          covered[i][j] = covered[i + 1][j];
        } else if (more && !theirs[j].isAnyDepth()) {
          covered[i][j] = covered[i + 1][j + 1] && segments[i].covers(theirs[j]);
        }
      }
    }
    return covered[0][0];
  }

  /**
   * Whether only bare wildcards lie between a {@code **} and the gap before {@code index}. Their
   * order makes no difference, so the {@code **} might as well stand in that gap.
   */
  private boolean touchesAnyDepth(int index) {
    int start = index;
    while (start > 0 && segments[start - 1].isBare()) {
      start--;
    }
    return Arrays.stream(segments, start, segments.length)
        .takeWhile(Glob::isBare)
        .anyMatch(Glob::isAnyDepth);
  }

  /** False only if no resource is in both. Files may lie on a volume that ignores letter case. */
  public boolean overlaps(Scope other) {
    if (type != null && other.type != null && !type.equals(other.type)) {
      return false;
    }
    boolean ignoreCase = Resource.FILE.equals(type);
    Glob[] theirs = other.segments;
    // meet[i][j]: whether some path fits both our segments from i on and theirs from j on.
    boolean[][] meet = new boolean[segments.length + 2][theirs.length + 2];
    for (int i = segments.length; i >= 0; i--) {
      for (int j = theirs.length; j >= 0; j--) {
        boolean ours = i < segments.length;
        boolean more = j < theirs.length;
        if ((ours && segments[i].isAnyDepth()) || (more && theirs[j].isAnyDepth())) {
          meet[i][j] = meet[i + 1][j] || meet[i][j + 1];
        } else if (ours && more) {
          meet[i][j] = meet[i + 1][j + 1] && segments[i].overlaps(theirs[j], ignoreCase);
        } else {
          meet[i][j] = !ours && !more;
        }
      }
    }
    return meet[0][0];
  }

  /** Whether this scope holds something that lies under the resource. */
  public boolean reachesUnder(Resource resource) {
    return !restsAfter(resource).isEmpty();
  }

  /** True only if this scope holds all that lies under the resource. */
  public boolean holdsAllUnder(Resource resource) {
    return restsAfter(resource).stream().anyMatch(this::isAnyDepthFrom);
  }

  private boolean isAnyDepthFrom(int from) {
    return Arrays.stream(segments, from, segments.length).allMatch(Glob::isAnyDepth);
  }

  /** Each index from which segments could be left over once the resource's have been matched. */
  private BitSet restsAfter(Resource resource) {
    return restsAfter(resource, -1).get(0, segments.length);
  }

  /** The same, with the index past the last segment, if no wildcard may match {@code literalAt}. */
  private BitSet restsAfter(Resource resource, int literalAt) {
    var rests = new BitSet();
    rests.set(0, type == null || type.equals(resource.type()));
    for (int at = 0; at < resource.segments().size(); at++) {
      var next = new BitSet();
      for (int i = rests.nextSetBit(0);
          i >= 0 && i < segments.length;
          i = rests.nextSetBit(i + 1)) {
        if (segments[i].isAnyDepth()) {
          next.set(i, at != literalAt || next.get(i));
          rests.set(i + 1);
        } else if ((at != literalAt || segments[i].isLiteral())
            && segments[i].matches(resource.segments().get(at), resource.ignoresCase(at))) {
          next.set(i + 1);
        }
      }
      rests = next;
    }
    return rests;
  }

  /** Whether the scope has no wildcard, and so is one resource. */
  public boolean isLiteral() {
    return Arrays.stream(segments).allMatch(Glob::isLiteral);
  }

  /** Whether the scope matches the resource with no wildcard for the segment at {@code index}. */
  public boolean spellsOut(Resource resource, int index) {
    return restsAfter(resource, index).stream().anyMatch(this::isAnyDepthFrom);
  }

  /** One resource of this scope. Every scope that covers this one matches it. */
  public Resource example() {
    return new Resource(
        requireNonNullElse(type, ""),
        Arrays.stream(segments).filter(glob -> !glob.isAnyDepth()).map(Glob::example).toList());
  }

  List<Glob> segments() {
    return List.of(segments);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Scope scope
        && Arrays.equals(packed, scope.packed)
        && toString().equals(scope.toString());
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(packed);
  }

  @Override
  public String toString() {
    return type == null
        ? "*"
        : Arrays.stream(segments)
            .map(Glob::toString)
            .collect(Collectors.joining("/", type + ":", ""));
  }
}
