/**
 * The one HTTP client, for servers, webhooks, issuers and traces. It sends a request at most once,
 * and knows whether it did. Start at {@code OutboundHttp}; a {@code RoundTrip} is one request.
 */
@NullMarked
package dev.capstile.service.http;

import org.jspecify.annotations.NullMarked;
