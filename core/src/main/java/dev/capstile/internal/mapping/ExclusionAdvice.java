package dev.capstile.internal.mapping;

import dev.capstile.internal.scope.shell.FileSelection.Exclusion;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the model what to add to a command so that it reads no denied file. */
final class ExclusionAdvice {
  /** After this many, files are named by their endings, as in {@code *.pem}. */
  private static final int MAX_NAMES = 5;

  private static final int MAX_GLOBS = 20;

  private final Set<String> files = new LinkedHashSet<>();
  private final Set<String> folders = new LinkedHashSet<>();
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

  /** Notes that some files were not looked at, so that no list of exclusions would be whole. */
  void tooLarge() {
    tooLarge = true;
  }

  /** The sentences, for a program that takes exclusions in this way or, if null, in none. */
  String text(@Nullable Exclusion syntax) {
    if (tooLarge) {
      return "A command of the line reads more files than can be checked. Name a smaller folder.";
    }
    String why = "A command of the line reads the files of a whole folder. ";
    if (syntax == null || files.size() + folders.size() > MAX_GLOBS) {
      return why + "Name only files and folders that hold nothing denied.";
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
    return name.replaceAll("[^\\w.@+-]++", "*");
  }
}
