package dev.capstile.gateway.upstream.http;

/** What a request carries, and its {@code Content-Type}. */
@SuppressWarnings("ArrayRecordComponent") // Handed on once, and never compared.
public record RequestBody(String contentType, byte[] content) {}
