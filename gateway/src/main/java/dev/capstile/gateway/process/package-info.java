/**
 * Child processes that learn little of the gateway's environment and end when it ends. Start at
 * {@code ChildProcess}.
 */
@NullMarked
package dev.capstile.gateway.process;

import org.jspecify.annotations.NullMarked;
