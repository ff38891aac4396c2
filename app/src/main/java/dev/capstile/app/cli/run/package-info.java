/** {@code capstile run}: a program in a sandbox, with the gate resident beside it. */
@NullMarked
package dev.capstile.app.cli.run;

import org.jspecify.annotations.NullMarked;
