/**
 * Signs in to MCP servers with OAuth. {@code ServerSignIn} is the way in for one server, and {@code
 * Authorizer} is all that a transport sees. The OAuth library is loaded only to talk to an issuer.
 */
@NullMarked
package dev.capstile.gateway.upstream.oauth;

import org.jspecify.annotations.NullMarked;
