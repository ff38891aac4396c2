package dev.capstile.internal.call;

/**
 * The client that made a call, for a tool that speaks the same protocol as the door. For example,
 * an MCP server reports its progress to an MCP client. Each protocol has a subtype of its own, and
 * the pipeline only passes it on.
 */
public interface ProtocolClient {}
