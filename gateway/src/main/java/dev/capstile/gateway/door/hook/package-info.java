/** The door for a coding agent's own tools: the events of its hooks, and the answers to them. */
@NullMarked
package dev.capstile.gateway.door.hook;

import org.jspecify.annotations.NullMarked;
