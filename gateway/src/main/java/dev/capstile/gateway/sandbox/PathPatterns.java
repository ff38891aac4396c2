package dev.capstile.gateway.sandbox;

import dev.capstile.internal.scope.Glob;
import dev.capstile.internal.scope.Resource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Matches many scopes at once while a walk goes down a tree, one name at a time. Most names match
 * no segment of any scope, and cost one lookup. For one thread.
 */
final class PathPatterns {
  /** No file has this name, so only a wildcard can match it. */
  private static final String UNKNOWN_NAME = "\0";

  private final List<Entry> patterns = new ArrayList<>();

  /** For each bit of a {@link Position}, the pattern that it belongs to. */
  private final List<Entry> owners = new ArrayList<>();

  /** For each bit, how a name must start and end to match the next segment. */
  private final List<Ends> ends = new ArrayList<>();

  private final Map<BitSet, Position> positions = new HashMap<>();

  /** One scope. Bit {@code first + i} says that its first {@code i} segments have matched. */
  record Entry(List<Glob> segments, boolean ignoreCase, int first) {
    /** Whether it starts with {@code **}, and so can match anywhere. */
    boolean floats() {
      return !segments.isEmpty() && segments.getFirst().isAnyDepth();
    }

    private int end() {
      return first + segments.size();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Entry entry && first == entry.first;
    }

    @Override
    public int hashCode() {
      return first;
    }
  }

  /**
   * A quick test that every match of a segment passes. All its texts are as {@link #ascii} gives.
   */
  private record Ends(String head, String tail) {
    boolean fit(String name) {
      return name.isEmpty() || (name.endsWith(tail) && name.startsWith(head));
    }
  }

  /** Every pattern must be added before the first position is taken. */
  Entry add(List<Glob> segments, boolean ignoreCase) {
    var pattern = new Entry(segments, ignoreCase, owners.size());
    patterns.add(pattern);
    owners.addAll(Collections.nCopies(segments.size() + 1, pattern));
    for (Glob glob : segments) {
      ends.add(new Ends(ascii(glob.pieces().getFirst()), ascii(glob.pieces().getLast())));
    }
    ends.add(new Ends("", ""));
    return pattern;
  }

  Position at(Path path) {
    var start = new BitSet();
    patterns.forEach(pattern -> start.set(pattern.first()));
    Position position = position(start);
    for (Path name : path) {
      position = position.child(name.toString());
    }
    return position;
  }

  static boolean isLiteral(Glob glob) {
    return glob.pieces().size() == 1;
  }

  /** Whether a scope is one path, perhaps with all that lies below it. */
  static boolean spellsOutPath(List<Glob> segments) {
    return segments.stream().dropWhile(PathPatterns::isLiteral).allMatch(Glob::isAnyDepth);
  }

  private Position position(BitSet bits) {
    for (int bit = bits.nextSetBit(0); bit >= 0; bit = bits.nextSetBit(bit + 1)) {
      Glob next = globAt(bit);
      if (next != null && next.isAnyDepth()) {
        bits.set(bit + 1);
      }
    }
    return positions.computeIfAbsent(bits, Position::new);
  }

  private @Nullable Glob globAt(int bit) {
    Entry pattern = owners.get(bit);
    return bit == pattern.end() ? null : pattern.segments().get(bit - pattern.first());
  }

  /** How far each pattern has matched at one path. Equal positions are the same object. */
  final class Position {
    private final BitSet bits;
    private final Set<String> literals = new HashSet<>();
    private final List<Ends> wildcards = new ArrayList<>();
    private @Nullable Position unknownChild;

    private Position(BitSet bits) {
      this.bits = bits;
      for (int bit = bits.nextSetBit(0); bit >= 0; bit = bits.nextSetBit(bit + 1)) {
        Glob next = globAt(bit);
        if (next != null && isLiteral(next)) {
          literals.add(ends.get(bit).head());
        } else if (next != null && !next.isAnyDepth()) {
          wildcards.add(ends.get(bit));
        }
      }
    }

    Position child(String name) {
      return mayMatch(ascii(name)) ? step(Resource.nfc(name)) : unknownChild();
    }

    /** The position of a child that no pattern names. */
    Position unknownChild() {
      if (unknownChild == null) {
        unknownChild = step(UNKNOWN_NAME);
      }
      return unknownChild;
    }

    /** This position as if some patterns had failed to match. */
    Position without(Predicate<Entry> dropped) {
      var kept = (BitSet) bits.clone();
      patterns.stream().filter(dropped).forEach(each -> kept.clear(each.first(), each.end() + 1));
      return position(kept);
    }

    boolean matches(Entry pattern) {
      return bits.get(pattern.end());
    }

    /** Whether the pattern matches this path and everything below it. */
    boolean matchesAll(Entry pattern) {
      return !pattern.segments().isEmpty()
          && pattern.segments().getLast().isAnyDepth()
          && bits.get(pattern.end() - 1);
    }

    /** Whether the pattern may match this path or something below it. */
    boolean matchesSome(Entry pattern) {
      int bit = bits.nextSetBit(pattern.first());
      return bit >= 0 && bit <= pattern.end();
    }

    /** Each list of segments that the pattern may still match below this path. */
    Stream<List<Glob>> rests(Entry pattern) {
      return IntStream.range(0, pattern.segments().size())
          .filter(i -> bits.get(pattern.first() + i))
          .mapToObj(i -> pattern.segments().subList(i, pattern.segments().size()));
    }

    /** An empty name stands for one that is not ASCII, which is always matched in full. */
    private boolean mayMatch(String name) {
      if (name.isEmpty() || literals.contains(name) || literals.contains("")) {
        return true;
      }
      for (int i = 0; i < wildcards.size(); i++) {
        if (wildcards.get(i).fit(name)) {
          return true;
        }
      }
      return false;
    }

    private Position step(String name) {
      var after = new BitSet();
      String plain = ascii(name);
      for (int bit = bits.nextSetBit(0); bit >= 0; bit = bits.nextSetBit(bit + 1)) {
        Glob next = globAt(bit);
        if (next != null && next.isAnyDepth()) {
          after.set(bit);
        } else if (next != null
            && ends.get(bit).fit(plain)
            && next.matches(name, owners.get(bit).ignoreCase())) {
          after.set(bit + 1);
        }
      }
      return position(after);
    }
  }

  /** The text in lower case; empty unless it is all ASCII. */
  private static String ascii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7f) {
        return "";
      }
    }
    return text.toLowerCase(Locale.ROOT);
  }
}
