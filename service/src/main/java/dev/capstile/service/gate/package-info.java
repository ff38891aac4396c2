/**
 * The harness as the gateway sees it, in three views of which each adds to the last: {@link
 * dev.capstile.service.gate.ToolGate} for the MCP door, which only serves tools; {@link
 * dev.capstile.service.gate.Gate} for the doors that also start runs and fetch results; and {@link
 * dev.capstile.service.gate.LiveGate} for the program that owns it.
 */
@NullMarked
package dev.capstile.service.gate;

import org.jspecify.annotations.NullMarked;
