/**
 * What endpoint, REST and command tools have in common. Start at {@code DeclaredTool}: its {@code
 * ToolKind} gives it a {@code RequestFactory}, and a {@code TimedSend} sends each {@code
 * PreparedRequest} within the timeout.
 */
@NullMarked
package dev.capstile.gateway.upstream.declared;

import org.jspecify.annotations.NullMarked;
