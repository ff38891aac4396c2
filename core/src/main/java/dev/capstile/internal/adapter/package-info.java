/** What the adapters share: the way from a framework's tool call to the harness, and back. */
@NullMarked
package dev.capstile.internal.adapter;

import org.jspecify.annotations.NullMarked;
