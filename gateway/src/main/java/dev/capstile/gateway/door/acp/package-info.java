/**
 * The ACP door: a relay between an editor and its agent, which gives each tool call its context.
 * Start at {@code AcpDoor}; then {@code EditorMessages} and {@code AgentMessages}, one for each
 * direction.
 */
@NullMarked
package dev.capstile.gateway.door.acp;

import org.jspecify.annotations.NullMarked;
