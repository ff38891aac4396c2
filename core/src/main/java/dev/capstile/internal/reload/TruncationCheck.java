package dev.capstile.internal.reload;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells from two texts of one file whether the later one lacks the end of the earlier. */
final class TruncationCheck {
  /** As the last line, says that the file is meant to end there. */
  static final String MARK = "# end";

  private TruncationCheck() {}

  /**
   * Whether {@code after} could be a file whose writing stopped early, at any byte. What was
   * written may hold edits too, so it need not be a prefix of {@code before}.
   */
  static boolean between(String before, String after) {
    List<String> earlier = lines(before);
    List<String> later = lines(after);
    if (earlier.equals(later) || earlier.isEmpty() || later.isEmpty()) {
      return !earlier.isEmpty() && later.isEmpty();
    }
    if (String.join("\n", earlier).startsWith(String.join("\n", later))) {
      return true;
    }
    String last = later.getLast();
    if (last.strip().replace("# ", "#").equalsIgnoreCase(MARK.replace("# ", "#"))
        || last.endsWith(earlier.getLast().strip())) {
      return false; // It is confirmed, or its last line is still there, perhaps as a comment.
    }
    List<String> gone = trailingLinesNotIn(later, earlier);
    List<String> added = trailingLinesNotIn(earlier, later);
    if (gone.isEmpty()) {
      // The last line is somewhere in the file. It has moved, unless that is only an identical
      // line.
      return count(later, earlier.getLast()) < count(earlier, earlier.getLast());
    }
    boolean replaced =
        !added.isEmpty()
            && indent(added.getFirst()) == indent(gone.getFirst())
            && (last.endsWith("[]") || added.size() >= gone.size())
            && gone.stream().noneMatch(line -> line.startsWith(last));
    return !replaced;
  }

  private static List<String> lines(String text) {
    return text.lines().map(String::stripTrailing).filter(line -> !line.isEmpty()).toList();
  }

  private static List<String> trailingLinesNotIn(List<String> other, List<String> lines) {
    Set<String> known = new HashSet<>(other);
    int start = lines.size();
    while (start > 0 && !known.contains(lines.get(start - 1))) {
      start--;
    }
    return lines.subList(start, lines.size());
  }

  private static long count(List<String> lines, String line) {
    return lines.stream().filter(line::equals).count();
  }

  private static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }
}
