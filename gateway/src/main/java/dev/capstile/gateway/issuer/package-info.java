/** Requests to an OAuth or OpenID issuer, for the doors' logins and for signing in to servers. */
@NullMarked
package dev.capstile.gateway.issuer;

import org.jspecify.annotations.NullMarked;
