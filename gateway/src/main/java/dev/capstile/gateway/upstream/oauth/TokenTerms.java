package dev.capstile.gateway.upstream.oauth;

import java.util.List;

/**
 * What tokens are asked for, and of whom. It is kept with them, so that a refresh token goes only
 * to the issuer that it came from, whatever the server says later.
 */
record TokenTerms(
    IssuerMetadata issuer, OAuthClient client, String resource, List<String> scopes) {}
