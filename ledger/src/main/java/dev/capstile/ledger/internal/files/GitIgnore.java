package dev.capstile.ledger.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.Objects.requireNonNull;

import dev.capstile.internal.config.ConfigurationFile;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Keeps the ledger and its keys out of a repository in whose folders they lie. */
public final class GitIgnore {
  private static final System.Logger LOG = System.getLogger(GitIgnore.class.getName());

  private GitIgnore() {}

  /**
   * Has the {@code .gitignore} beside a file cover it, and the files that are named after it.
   * Capstile's own folder is covered whole.
   */
  public static void cover(Path file) {
    Path list = file.resolveSibling(".gitignore");
    String name = "/" + file.getFileName().toString().replaceAll("[\\\\*?\\[ ]", "\\\\$0");
    List<String> patterns =
        requireNonNull(file.getParent()).endsWith(ConfigurationFile.OWN_FOLDER)
            ? List.of("*")
            : List.of(name, name + "-*");
    try {
      // Any bytes can be read as Latin-1, and they are only compared.
      String present = Files.exists(list) ? Files.readString(list, ISO_8859_1) : "";
      if (!present.lines().toList().containsAll(patterns)) {
        String lineEnd = present.isEmpty() || present.endsWith("\n") ? "" : "\n";
        Files.writeString(list, lineEnd + String.join("\n", patterns) + "\n", CREATE, APPEND);
      }
    } catch (IOException e) {
      LOG.log(Level.WARNING, () -> "cannot write " + list + "; keep " + file + " out of git");
    }
  }
}
