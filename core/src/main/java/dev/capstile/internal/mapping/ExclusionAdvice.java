package dev.capstile.internal.mapping;

import dev.capstile.internal.scope.shell.FileSelection.Exclusion;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells the model what to add to a command so that it reaches no denied file. */
final class ExclusionAdvice {
  /** After this many, files are named by their endings, as in {@code *.pem}. */
  private static final int MAX_NAMES = 5;

  private static final int MAX_GLOBS = 20;

  private final Set<String> files = new LinkedHashSet<>();
  private final Set<String> folders = new LinkedHashSet<>();
  private final Map<String, Integer> sizes = new HashMap<>();
  private boolean tooLarge;

  void addFile(String name) {
    int dot = name.lastIndexOf('.');
    if (!files.contains(glob(name))) {
      files.add(glob(files.size() < MAX_NAMES || dot <= 0 ? name : "*" + name.substring(dot)));
    }
  }

  void addFolder(String name) {
    folders.add(glob(name));
  }

  /**
   * Adds to the size of the outermost folder on a path.
   *
   * @param below the path within a folder that the command names, after a slash
   */
  void count(String below, int size) {
    sizes.merge(below.isEmpty() ? "" : below.split("/", 3)[1], size, Integer::sum);
  }

  /** Notes that some files were not looked at. It is the largest folder that should be left out. */
  void tooLarge() {
    tooLarge = true;
    String largest = Collections.max(sizes.entrySet(), Map.Entry.comparingByValue()).getKey();
    if (largest.isEmpty()) {
      files.clear();
      folders.clear();
    } else {
      addFolder(largest);
    }
  }

  /** The sentences, for the command that goes through this folder. */
  String text(WalkedFolder folder) {
    Exclusion syntax = folder.selection().exclusion();
    String why =
        "A command of the line %s %s. "
            .formatted(
                folder.walk().writes() ? "changes" : "reads",
                tooLarge ? "more files than can be checked" : "the files of a whole folder");
    int globs = files.size() + folders.size();
    if (syntax == null || globs == 0 || globs > MAX_GLOBS) {
      return why
          + (tooLarge
              ? "Name a smaller folder."
              : "Name only files and folders that hold nothing denied.");
    }
    return why
        + Stream.concat(
                files.stream().sorted().map(syntax.file()::formatted),
                folders.stream().sorted().map(syntax.folder()::formatted))
            .collect(
                Collectors.joining(
                    " ", "Add `", "` " + syntax.where() + ", or name a smaller folder."));
  }

  /** Anyone may have chosen a file's name, so only what is harmless in a command stays. */
  private static String glob(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}_.@+-]++", "*");
  }
}
