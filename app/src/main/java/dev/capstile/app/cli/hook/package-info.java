/**
 * The commands for a coding agent's hooks: {@code connect}, {@code disconnect} and {@code hook}.
 */
@NullMarked
package dev.capstile.app.cli.hook;

import org.jspecify.annotations.NullMarked;
