package dev.capstile.gateway.sandbox;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The files from which a plan is made. No method follows a link. */
interface FileTree {
  enum Kind {
    MISSING,
    FILE,
    FOLDER,
    LINK,
    /** A socket, a named pipe or a device. */
    SPECIAL
  }

  record Entry(Path path, String name, Kind kind) {}

  /** What is at a path. Another sandbox's placeholder counts as missing. */
  Kind kindOf(Path path);

  default boolean has(Path path) {
    return kindOf(path) != Kind.MISSING;
  }

  /** A folder's entries; empty if it cannot be listed. */
  Optional<List<Entry>> list(Path folder);

  /** A link's text. */
  String targetOf(Path link);

  /** When the file, its name or its mode last changed. A program cannot set this time. */
  Instant changedAt(Path path);

  /** The sockets on which some program listens. */
  List<Path> sockets();
}
