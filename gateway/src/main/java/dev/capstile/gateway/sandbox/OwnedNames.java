package dev.capstile.gateway.sandbox;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** File names that hold their maker's process id, so that what a killed gate left can be found. */
record OwnedNames(String prefix) {
  private static final AtomicInteger COUNT = new AtomicInteger();

  /** A name that no other running sandbox has. */
  String next() {
    return prefix + ProcessHandle.current().pid() + "-" + COUNT.incrementAndGet();
  }

  /** The files in a folder that have such a name, and whose process has ended. */
  List<Path> abandonedIn(Path folder) throws IOException {
    List<Path> abandoned = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, prefix + "[0-9]*-*")) {
      for (Path file : files) {
        String rest = String.valueOf(file.getFileName()).substring(prefix.length());
        if (SandboxProcesses.hasEnded(rest.substring(0, rest.indexOf('-')))) {
          abandoned.add(file);
        }
      }
    }
    return abandoned;
  }
}
