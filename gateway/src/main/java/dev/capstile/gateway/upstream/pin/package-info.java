/**
 * Holds MCP servers to the descriptions and schemas that they had at first use, or that a person
 * has accepted since. Start at {@code PinnedTools}. The ledger holds the pins, a {@code
 * PinnedDefinitions} is a team's reviewed copy, and {@code PinReview} finds the differences.
 */
@NullMarked
package dev.capstile.gateway.upstream.pin;

import org.jspecify.annotations.NullMarked;
