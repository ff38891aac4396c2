package dev.capstile.app.client;

import static java.util.Objects.requireNonNull;

import dev.capstile.internal.json.JsonHash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Changes to a client's files, all worked out before the first is written. */
final class SettingsEdits {
  private static final Pattern MAY_BE_SECRET =
      Pattern.compile("(?i)mcp_?servers|\\benv\\b|token|key");
  private static final Pattern COMMENT = Pattern.compile("//|/\\*|#");

  private final Path ownFolder;
  private final Map<Path, SettingsFile> before = new LinkedHashMap<>();
  private final Map<Path, SettingsFile> after = new LinkedHashMap<>();

  /** {@code ownFolder} is the one beside the configuration, which git and agents do not see. */
  SettingsEdits(Path ownFolder) {
    this.ownFolder = ownFolder;
  }

  /** A file with the changes so far. */
  SettingsFile file(Path path) {
    return after.getOrDefault(path, before.computeIfAbsent(path, SettingsFile::read));
  }

  void set(Path path, List<String> keys, JsonNode value) {
    after.put(path, file(path).with(keys, value));
  }

  /**
   * Writes the changed files, and says what it did. A backup from an earlier time stays, and a file
   * that holds nothing of the user's gets none.
   */
  List<String> writeWithBackups(Predicate<SettingsFile> onlyTheGates) throws IOException {
    List<String> done = new ArrayList<>();
    for (SettingsFile file : changed()) {
      Path backup = backupOf(file.path()).orElse(null);
      if (backup == null && Files.exists(file.path()) && !onlyTheGates.test(original(file))) {
        boolean secret = MAY_BE_SECRET.matcher(original(file).text()).find();
        backup = backupPlaces(file.path()).get(secret ? 1 : 0);
        Files.createDirectories(requireNonNull(backup.getParent()));
        Files.copy(file.path(), backup, StandardCopyOption.COPY_ATTRIBUTES);
      }
      file.write();
      done.add(
          backup == null
              ? "Wrote " + file.path() + "."
              : "Changed %s; the backup is %s.".formatted(file.path(), backup));
    }
    return done;
  }

  /** Writes the changed files. One that is again as its backup says gets its old bytes back. */
  List<String> writeRestoring() throws IOException {
    List<String> done = new ArrayList<>();
    for (SettingsFile file : changed()) {
      Path backup = backupOf(file.path()).orElse(null);
      SettingsFile first =
          SettingsFile.of(file.path(), backup == null ? "" : Files.readString(backup));
      if (!file.saysTheSameAs(first.root()) || comments(file) > comments(first)) {
        file.write();
        done.add("Changed " + file.path() + ".");
      } else if (backup == null) {
        Files.delete(file.path());
        done.add("Removed " + file.path() + ".");
      } else {
        first.write();
        Files.delete(backup);
        done.add("Restored " + file.path() + ".");
      }
    }
    return done;
  }

  /**
   * The folder, out of git's sight, for what is kept about one of the client's files. Searches are
   * refused where they would reach {@code backups}, so only what may be secret goes there.
   */
  Path folderFor(Path file, boolean mayBeSecret) {
    return ownFolder
        .resolve(mayBeSecret ? "backups" : "undo")
        .resolve(JsonHash.SHA_256.of(file.toString()).substring(0, 8));
  }

  private List<SettingsFile> changed() {
    return after.values().stream().filter(file -> !file.equals(original(file))).toList();
  }

  private SettingsFile original(SettingsFile file) {
    return requireNonNull(before.get(file.path()));
  }

  private Optional<Path> backupOf(Path file) {
    return backupPlaces(file).stream().filter(Files::exists).findFirst();
  }

  /** Beside the file; or, for one that may hold a secret, where it cannot be committed. */
  private List<Path> backupPlaces(Path file) {
    return List.of(
        file.resolveSibling(file.getFileName() + ".capstile.bak"),
        folderFor(file, true).resolve(file.getFileName() + ".bak"));
  }

  private static long comments(SettingsFile file) {
    return COMMENT.matcher(file.text()).results().count();
  }
}
