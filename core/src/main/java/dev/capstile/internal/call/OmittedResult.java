package dev.capstile.internal.call;

/**
 * Stands in for the result of a tool that succeeded, when the gateway had no room for it.
 *
 * @param why a sentence without its full stop, such as "its result is too large"
 */
public record OmittedResult(String why) {}
