/** The steps that every call takes. {@code Pipeline} alone fixes their order. */
@NullMarked
package dev.capstile.internal.pipeline;

import org.jspecify.annotations.NullMarked;
