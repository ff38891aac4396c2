package dev.capstile.internal.scope;

import static java.util.Objects.requireNonNullElse;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of resources: all of them, or those of one type whose path fits a pattern. A scope is made
 * of segments and never of text, so a folder or value with a {@code *} in its name stays literal.
 *
 * @param type the type of the resources; null for {@link #ANY}
 */
public record Scope(@Nullable String type, List<Glob> segments) {
  /** {@code *}: every resource of every type. */
  public static final Scope ANY = new Scope(null, List.of(Glob.ANY_DEPTH));

  public Scope {
    if (segments.size() > Character.MAX_VALUE) {
      throw new IllegalArgumentException("a scope has too many segments");
    }
    segments = List.copyOf(segments);
  }

  /** The resources of one type whose segments fit these. */
  public static Scope of(String type, List<Glob> segments) {
    return new Scope(type, segments);
  }

  /** This scope, and all that lies under its resources. */
  public Scope withAllBelow() {
    return type == null
        ? this
        : of(type, Stream.concat(segments.stream(), Stream.of(Glob.ANY_DEPTH)).toList());
  }

  /** Takes at most one step for each pair of a segment here and a segment of the resource. */
  public boolean matches(Resource resource) {
    if (type != null && !type.equals(resource.type())) {
      return false;
    }
    if (!Resource.COMMAND.equals(type)) {
      return matches(resource, resource.segments());
    }
    if (restrictsCommands()) {
      return CommandRestriction.matches(
          segments.stream().filter(word -> !word.equals(Glob.OTHER_WORDS)).toList(), resource);
    }
    // Only a bare wildcard matches a word that is not known.
    List<String> words =
        resource.segments().stream()
            .map(word -> Resource.isUnknown(word) ? Resource.UNKNOWN_WORDS : word)
            .toList();
    return matches(resource, words) || matches(resource, Subcommands.withoutHarmlessOptions(words));
  }

  private boolean restrictsCommands() {
    return Resource.COMMAND.equals(type) && segments.contains(Glob.OTHER_WORDS);
  }

  private boolean matches(Resource resource, List<String> path) {
    int next = 0;
    int at = 0;
    // Only the latest ** is ever stretched: whatever an earlier one could take, it can take too.
    int afterAnyDepth = -1;
    int stretchedTo = 0;
    while (at < path.size()) {
      if (next < segments.size() && segments.get(next).isAnyDepth()) {
        next++;
        if (next == segments.size()) {
          return true;
        }
        afterAnyDepth = next;
        stretchedTo = at;
      } else if (next < segments.size()
          && segments.get(next).matches(path.get(at), resource.ignoresCase(at))) {
        next++;
        at++;
      } else if (afterAnyDepth >= 0) {
        next = afterAnyDepth;
        at = ++stretchedTo;
      } else {
        return false;
      }
    }
    while (next < segments.size() && segments.get(next).isAnyDepth()) {
      next++;
    }
    return next == segments.size();
  }

  /**
   * True only if every resource of {@code other} is in this scope. It may be false although that
   * holds, where the proof would need a different pairing of segments for different resources.
   */
  public boolean covers(Scope other) {
    if (type != null && !type.equals(other.type)) {
      return false;
    }
    List<Glob> theirs = other.segments;
    // covered[i][j]: whether our segments from i on cover theirs from j on.
    boolean[][] covered = new boolean[segments.size() + 1][theirs.size() + 1];
    for (int i = segments.size(); i >= 0; i--) {
      boolean stretches = touchesAnyDepth(i);
      for (int j = theirs.size(); j >= 0; j--) {
        boolean more = j < theirs.size();
        if (stretches && more && covered[i][j + 1]) {
          covered[i][j] = true;
        } else if (i == segments.size()) {
          covered[i][j] = !more;
        } else if (segments.get(i).isAnyDepth()) {
          covered[i][j] = covered[i + 1][j];
        } else if (more && !theirs.get(j).isAnyDepth()) {
          covered[i][j] = covered[i + 1][j + 1] && segments.get(i).covers(theirs.get(j));
        }
      }
    }
    return covered[0][0] && (!restrictsCommands() || matches(other.example()));
  }

  /**
   * Whether only bare wildcards lie between a {@code **} and the gap before {@code index}. Their
   * order makes no difference, so the {@code **} might as well stand in that gap.
   */
  private boolean touchesAnyDepth(int index) {
    int start = index;
    while (start > 0 && segments.get(start - 1).isBare()) {
      start--;
    }
    return segments.stream().skip(start).takeWhile(Glob::isBare).anyMatch(Glob::isAnyDepth);
  }

  /** False only if no resource is in both. Files may lie on a volume that ignores letter case. */
  public boolean overlaps(Scope other) {
    if (type != null && other.type != null && !type.equals(other.type)) {
      return false;
    }
    boolean ignoreCase = Resource.FILE.equals(type);
    List<Glob> theirs = other.segments;
    // meet[i][j]: whether some path fits both our segments from i on and theirs from j on.
    boolean[][] meet = new boolean[segments.size() + 2][theirs.size() + 2];
    for (int i = segments.size(); i >= 0; i--) {
      for (int j = theirs.size(); j >= 0; j--) {
        boolean ours = i < segments.size();
        boolean more = j < theirs.size();
        if ((ours && segments.get(i).isAnyDepth()) || (more && theirs.get(j).isAnyDepth())) {
          meet[i][j] = meet[i + 1][j] || meet[i][j + 1];
        } else if (ours && more) {
          meet[i][j] = meet[i + 1][j + 1] && segments.get(i).overlaps(theirs.get(j), ignoreCase);
        } else {
          meet[i][j] = !ours && !more;
        }
      }
    }
    return meet[0][0]
        || (restrictsCommands() && matches(other.example()))
        || (other.restrictsCommands() && other.matches(example()));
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
    return segments.stream().skip(from).allMatch(Glob::isAnyDepth);
  }

  /** Each index from which segments could be left over once the resource's have been matched. */
  private BitSet restsAfter(Resource resource) {
    return restsAfter(resource, -1).get(0, segments.size());
  }

  /** The same, with the index past the last segment, if no wildcard may match {@code literalAt}. */
  private BitSet restsAfter(Resource resource, int literalAt) {
    var rests = new BitSet();
    rests.set(0, type == null || type.equals(resource.type()));
    for (int at = 0; at < resource.segments().size(); at++) {
      var next = new BitSet();
      for (int i = rests.nextSetBit(0);
          i >= 0 && i < segments.size();
          i = rests.nextSetBit(i + 1)) {
        if (segments.get(i).isAnyDepth()) {
          next.set(i, at != literalAt || next.get(i));
          rests.set(i + 1);
        } else if ((at != literalAt || segments.get(i).isLiteral())
            && segments.get(i).matches(resource.segments().get(at), resource.ignoresCase(at))) {
          next.set(i + 1);
        }
      }
      rests = next;
    }
    return rests;
  }

  /** Whether the scope has no wildcard, and so is one resource. */
  public boolean isLiteral() {
    return segments.stream().allMatch(Glob::isLiteral);
  }

  /** Whether the scope matches the resource with no wildcard for the segment at {@code index}. */
  public boolean spellsOut(Resource resource, int index) {
    return restsAfter(resource, index).stream().anyMatch(this::isAnyDepthFrom);
  }

  /** One resource of this scope. Every scope that covers this one matches it. */
  public Resource example() {
    return new Resource(
        requireNonNullElse(type, ""),
        segments.stream().filter(glob -> !glob.isAnyDepth()).map(Glob::example).toList());
  }

  @Override
  public String toString() {
    return type == null
        ? "*"
        : segments.stream().map(Glob::toString).collect(Collectors.joining("/", type + ":", ""));
  }
}
