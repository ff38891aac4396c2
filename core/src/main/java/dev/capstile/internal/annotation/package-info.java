/** Reads the API's annotations for the framework adapters, which core's other parts cannot see. */
@NullMarked
package dev.capstile.internal.annotation;

import org.jspecify.annotations.NullMarked;
