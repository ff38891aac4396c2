package dev.capstile.internal.store;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pins of one MCP server.
 *
 * @param address a hash of its command or URL, which tells two servers of one name apart
 * @param configurations those that use the server at this address
 * @param accepted the definitions that its tools must have, as JSON
 * @param waiting the definitions that a gate has seen and nobody has accepted, as JSON
 */
public record PinRow(
    String server,
    String address,
    List<String> configurations,
    String accepted,
    @Nullable String waiting) {}
