package dev.capstile.internal.mapping;

import dev.capstile.internal.scope.file.ResolvedPath;
import dev.capstile.internal.scope.shell.FileSelection;
import dev.capstile.internal.scope.shell.LinePart.WalksFolder;

/** A folder whose files a command of a shell line reads or changes, and where it really is. */
public record WalkedFolder(ResolvedPath place, WalksFolder walk) {
  String capability() {
    return walk.writes() ? "fs.write" : "fs.read";
  }

  FileSelection selection() {
    return walk.selection();
  }
}
