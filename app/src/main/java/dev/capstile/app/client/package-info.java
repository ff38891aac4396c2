/** A coding agent's settings: where they are, and how the gate is put into them. */
@NullMarked
package dev.capstile.app.client;

import org.jspecify.annotations.NullMarked;
