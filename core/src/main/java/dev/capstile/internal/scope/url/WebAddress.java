package dev.capstile.internal.scope.url;

import dev.capstile.internal.scope.Resource;

/**
 * A web address.
 *
 * @param url in ASCII, spelt so that every parser reads it as {@code resource}; it keeps the query
 * @param resource the same address as rules see it
 */
public record WebAddress(String url, Resource resource) {}
