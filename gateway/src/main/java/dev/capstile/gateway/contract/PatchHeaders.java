package dev.capstile.gateway.contract;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files that a patch names, as a unified diff or in the {@code *** Begin Patch} format.
 *
 * @param moves whether the patch gives a file another name
 */
public record PatchHeaders(List<String> files, boolean moves) {
  private static final int BY_LINE = Pattern.MULTILINE | Pattern.UNIX_LINES;

  private static final Pattern HEADER =
      Pattern.compile(
          "^(?:\\*{3}\\h*+(?:(?:Add|Update|Delete)\\h++File|(?<move>Move)\\h++(?:File|to))\\h*+:"
              + "|(?<git>rename|copy) (?:from|to) )(?<path>.+)",
          BY_LINE | Pattern.CASE_INSENSITIVE);

  private static final Pattern UNIFIED =
      Pattern.compile("^--- ([^\\t\\n]++).*+\\n\\+{3} ([^\\t\\n]++).*+\\n@@", BY_LINE);

  private static final String NO_FILE = "/dev/null";

  public static PatchHeaders of(String patch) {
    List<String> files = new ArrayList<>();
    boolean moves = false;
    for (Matcher header = HEADER.matcher(patch); header.find(); ) {
      boolean move = header.group("move") != null;
      moves |= move || header.group("git") != null;
      String path = header.group("path");
      (move ? Stream.of(path.split("->")) : Stream.of(path)).map(String::strip).forEach(files::add);
    }
    for (Matcher header = UNIFIED.matcher(patch); header.find(); ) {
      String before = header.group(1).strip();
      String after = header.group(2).strip();
      boolean prefixed =
          (before.startsWith("a/") || before.equals(NO_FILE))
              && (after.startsWith("b/") || after.equals(NO_FILE));
      Stream.of(before, after)
          .filter(path -> !path.equals(NO_FILE))
          .forEach(path -> files.add(prefixed ? path.substring("a/".length()) : path));
    }
    return new PatchHeaders(files, moves);
  }
}
