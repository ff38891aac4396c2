/**
 * Resources, prompts, completion and sampling, as calls that the gate can judge. Start at {@code
 * ContentRequest}.
 */
@NullMarked
package dev.capstile.gateway.upstream.content;

import org.jspecify.annotations.NullMarked;
