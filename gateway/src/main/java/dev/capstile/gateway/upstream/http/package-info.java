/**
 * The requests that a server's entry describes, and what their responses prove. Start at {@code
 * HttpService}.
 */
@NullMarked
package dev.capstile.gateway.upstream.http;

import org.jspecify.annotations.NullMarked;
