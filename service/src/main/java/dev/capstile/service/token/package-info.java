/** Makes and revokes bearer tokens, and tells who is behind one. */
@NullMarked
package dev.capstile.service.token;

import org.jspecify.annotations.NullMarked;
