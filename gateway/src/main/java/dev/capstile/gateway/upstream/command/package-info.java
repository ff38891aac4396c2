/**
 * Tools that each run a program. Start at {@code CommandServer}; {@code CommandTemplate} keeps an
 * argument from becoming an option or a script.
 */
@NullMarked
package dev.capstile.gateway.upstream.command;

import org.jspecify.annotations.NullMarked;
