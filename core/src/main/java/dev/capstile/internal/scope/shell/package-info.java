/**
 * Reads a shell line as bash does, and lists what it would run and touch. {@link
 * dev.capstile.internal.scope.shell.ShellLine} is the way in.
 *
 * <p>The parser is our own because it must never pass over a command in silence, which parsers made
 * for editors do. Whatever it does not know, it refuses. Tests hold it against bash and shfmt.
 */
@NullMarked
package dev.capstile.internal.scope.shell;

import org.jspecify.annotations.NullMarked;
