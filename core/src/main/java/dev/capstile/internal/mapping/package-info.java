/** From a call's arguments to the capabilities that it needs. */
@NullMarked
package dev.capstile.internal.mapping;

import org.jspecify.annotations.NullMarked;
