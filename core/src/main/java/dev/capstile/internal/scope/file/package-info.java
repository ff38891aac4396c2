/** File paths, resolved as the tool will resolve them. */
@NullMarked
package dev.capstile.internal.scope.file;

import org.jspecify.annotations.NullMarked;
