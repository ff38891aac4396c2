/** The steps of the one path. {@code Harness.runTool} calls them, and alone fixes their order. */
@NullMarked
package dev.capstile.internal.pipeline;

import org.jspecify.annotations.NullMarked;
