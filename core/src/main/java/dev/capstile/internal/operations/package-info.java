/** What operators do and ask, whether through a command, the console or Java. */
@NullMarked
package dev.capstile.internal.operations;

import org.jspecify.annotations.NullMarked;
