package dev.capstile.internal.mapping;

import dev.capstile.internal.scope.file.ResolvedPath;
import dev.capstile.internal.scope.shell.FileSelection;
import dev.capstile.internal.scope.shell.LinePart.ReadsFolder;

/**
 * A folder whose files a command of a shell line reads or changes.
 *
 * @param capability {@code fs.read} or {@code fs.write}
 * @param place where it really is
 */
public record WalkedFolder(String capability, ResolvedPath place, ReadsFolder walk) {
  FileSelection selection() {
    return walk.selection();
  }
}
