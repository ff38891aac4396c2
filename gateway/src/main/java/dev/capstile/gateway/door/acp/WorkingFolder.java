package dev.capstile.gateway.door.acp;

import dev.capstile.internal.scope.file.PathResolver;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** The folder that a command is to run in. */
final class WorkingFolder {
  /** The argument that holds it, unless it is the session's own, where commands run anyway. */
  static final String ARGUMENT = "folder";

  private WorkingFolder() {}

  /** Whether {@code cwd} is given, and is anything but the session's folder. */
  static boolean isElsewhere(JsonNode cwd, Path sessionFolder) {
    if (!cwd.isString()) {
      return !cwd.isNull() && !cwd.isMissingNode();
    }
    try {
      // After a link, the gate and the system take .. to different places.
      return cwd.stringValue().contains("..")
          || !PathResolver.resolve(sessionFolder, cwd.stringValue()).path().equals(sessionFolder);
    } catch (IllegalArgumentException e) {
      return true;
    }
  }
}
