/** What a session has read, and which calls it may still make alone. */
@NullMarked
package dev.capstile.internal.sessions;

import org.jspecify.annotations.NullMarked;
