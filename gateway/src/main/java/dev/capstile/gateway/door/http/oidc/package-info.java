/** Logins by the JWTs of an OpenID Connect issuer. Start at {@code OidcIssuer}. */
@NullMarked
package dev.capstile.gateway.door.http.oidc;

import org.jspecify.annotations.NullMarked;
