package dev.capstile.gateway.sandbox;

import java.nio.file.Path;

/** What the program finds at a path, and below it as far as the next mount. */
record Mount(Path path, Kind kind) {
  enum Kind {
    READ(Access.READ, "read"),
    WRITE(Access.WRITE, "write"),
    /** A writable folder that must be made first. */
    NEW_FOLDER(Access.WRITE, "write"),
    /** An empty, read-only folder. */
    EMPTY(Access.NONE, "empty"),
    /** A file that cannot be opened. */
    UNREADABLE(Access.NONE, "hidden"),
    /** An empty, read-only folder that takes a name, so that nothing else can. */
    RESERVED(Access.NONE, "reserved"),
    /** As reserved, for git's {@code commondir}, which must be a file that git can read. */
    RESERVED_FOR_GIT(Access.READ, "reserved");

    final Access access;
    final String label;

    Kind(Access access, String label) {
      this.access = access;
      this.label = label;
    }
  }

  static Mount of(Path path, Access access, boolean folder) {
    return new Mount(
        path,
        switch (access) {
          case WRITE -> Kind.WRITE;
          case READ -> Kind.READ;
          case NONE -> folder ? Kind.EMPTY : Kind.UNREADABLE;
        });
  }
}
