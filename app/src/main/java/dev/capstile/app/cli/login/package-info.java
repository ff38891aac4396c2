/** The commands that sign in to servers, and out. */
@NullMarked
package dev.capstile.app.cli.login;

import org.jspecify.annotations.NullMarked;
