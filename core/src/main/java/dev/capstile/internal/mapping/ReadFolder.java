package dev.capstile.internal.mapping;

import dev.capstile.internal.scope.file.ResolvedPath;
import dev.capstile.internal.scope.shell.LinePart.ReadsFolder;

/** A folder whose files a command of a shell line reads, and the place where it really is. */
public record ReadFolder(ResolvedPath place, ReadsFolder read) {}
