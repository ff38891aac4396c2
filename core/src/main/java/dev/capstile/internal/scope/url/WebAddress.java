package dev.capstile.internal.scope.url;

import dev.capstile.internal.scope.Resource;
import java.util.List;

/**
 * A web address.
 *
 * @param url in ASCII, spelt so that every parser reads it as {@code resource}; it keeps the query
 * @param resource the same address as rules see it; an encoded slash counts as a slash
 * @param otherReadings what it is to a server that keeps an encoded slash inside its segment
 */
public record WebAddress(String url, Resource resource, List<Resource> otherReadings) {}
