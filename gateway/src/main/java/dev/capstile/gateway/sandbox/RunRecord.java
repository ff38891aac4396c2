package dev.capstile.gateway.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/**
 * A file that lists the guarded files at a sandbox's start, and whose date says when the sandbox
 * last ran. If the gate is killed, it lets the next sandbox find what was planted.
 */
final class RunRecord {
  private static final OwnedNames NAMES = new OwnedNames("run-");
  private static final String FOLDER = "folder";
  private static final String STARTED = "started";
  private static final Duration TOUCH_EVERY = Duration.ofSeconds(1);

  /** How long after the last touch a program may still have run, on a busy machine. */
  private static final Duration SLACK = Duration.ofSeconds(5);

  private final Path file;
  private Instant touched = Instant.now();

  /** Writes the record, unless {@code ownFolder} is missing or read-only. */
  RunRecord(SandboxSpec spec, MountPlan plan, Path ownFolder) {
    file = ownFolder.resolve(NAMES.next());
    var known = new Properties();
    plan.guarded().forEach((path, text) -> known.setProperty(path.toString(), text));
    known.setProperty(FOLDER, spec.folder().toString());
    // The kernel dates files by a clock that lags a little.
    known.setProperty(STARTED, touched.minusMillis(20).toString());
    if (Placeholders.isOne(ownFolder)) {
      return;
    }
    try (OutputStream out = Files.newOutputStream(file)) {
      known.store(out, null);
    } catch (IOException _) {
      // Planted files are still looked for when the sandbox is closed.
    }
  }

  /**
   * The guarded files that appeared while a killed sandbox ran in the same folder. Its record is
   * removed.
   */
  static List<Path> takePlanted(SandboxSpec spec, MountPlan plan, Path ownFolder)
      throws IOException {
    List<Path> planted = new ArrayList<>();
    if (!Files.isDirectory(ownFolder)) {
      return planted;
    }
    for (Path record : NAMES.abandonedIn(ownFolder)) {
      planted.addAll(take(record, spec, plan));
    }
    return planted.stream().distinct().toList();
  }

  /** Notes that the sandbox still runs. For one thread. */
  void touch(Instant now) {
    if (now.isAfter(touched.plus(TOUCH_EVERY))) {
      touched = now;
      var _ = file.toFile().setLastModified(now.toEpochMilli());
    }
  }

  void remove() {
    var _ = file.toFile().delete();
  }

  private static List<Path> take(Path record, SandboxSpec spec, MountPlan plan) {
    var known = new Properties();
    Instant from;
    Instant until;
    try (InputStream in = Files.newInputStream(record)) {
      known.load(in);
      from = Instant.parse(known.getProperty(STARTED, ""));
      until = Files.getLastModifiedTime(record).toInstant().plus(SLACK);
    } catch (IOException | IllegalArgumentException | DateTimeException unfinished) {
      // Another sandbox has taken it, or the gate was killed before its program started.
      var _ = record.toFile().delete();
      return List.of();
    }
    if (!spec.folder().toString().equals(known.getProperty(FOLDER)) || !record.toFile().delete()) {
      return List.of();
    }
    List<Path> planted = new ArrayList<>();
    var tree = new DiskTree();
    plan.guarded()
        .forEach(
            (path, text) -> {
              Instant changed = tree.changedAt(path);
              if (!text.equals(known.getProperty(path.toString()))
                  && changed.isAfter(from)
                  && changed.isBefore(until)) {
                planted.add(path);
              }
            });
    return planted;
  }
}
