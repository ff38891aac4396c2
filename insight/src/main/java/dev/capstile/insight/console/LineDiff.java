package dev.capstile.insight.console;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import java.util.List;
import java.util.stream.Stream;

/** The lines of a unified diff between two texts, without the names of files. */
final class LineDiff {
  private static final int CONTEXT = 3;

  /** The work grows with the square of the changes. Past this, the text counts as rewritten. */
  private static final int MAX_CHANGES = 2000;

  private static final class TooManyChanges extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final class Bound implements DiffAlgorithmListener {
    @Override
    public void diffStart() {}

    @Override
    public void diffStep(int changes, int most) {
      if (changes > MAX_CHANGES) {
        throw new TooManyChanges();
      }
    }

    @Override
    public void diffEnd() {}
  }

  private LineDiff() {}

  static List<String> between(String before, String after) {
    List<String> old = List.of(before.split("\n", -1));
    List<String> fresh = List.of(after.split("\n", -1));
    if (before.endsWith("\n") && after.endsWith("\n")) {
      old = old.subList(0, old.size() - 1);
      fresh = fresh.subList(0, fresh.size() - 1);
    }
    try {
      return UnifiedDiffUtils.generateUnifiedDiff(
              "a", "b", old, DiffUtils.diff(old, fresh, new Bound()), CONTEXT)
          .stream()
          .skip(2)
          .toList();
    } catch (TooManyChanges e) {
      return Stream.concat(old.stream().map("-"::concat), fresh.stream().map("+"::concat)).toList();
    }
  }
}
