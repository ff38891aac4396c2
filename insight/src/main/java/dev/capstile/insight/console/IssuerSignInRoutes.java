package dev.capstile.insight.console;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.service.token.IssuerLogins;
import dev.capstile.service.token.OperatorIssuer;
import dev.capstile.service.token.TokenSecret;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import dev.capstile.service.web.WebRoute;
import java.time.Duration;
import java.util.List;
import java.util.UUID;

/** Sends a browser to the company's issuer, and takes it back. A cookie ties the two together. */
record IssuerSignInRoutes(IssuerLogins logins) {
  static final String BEGIN = Console.SIGN_IN + "/issuer";
  private static final String CALLBACK = Console.SIGN_IN + "/callback";

  /** Time to find a password and a second factor. */
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  List<WebRoute> routes() {
    return List.of(WebRoute.get(BEGIN, this::begin), WebRoute.get(CALLBACK, this::finish));
  }

  private WebResponse begin(WebRequest request) {
    String seed = UUID.randomUUID().toString();
    try {
      return PageLayout.redirect(logins.begin(attempt(request, seed)))
          .with("Set-Cookie", BrowserSessions.cookie(request, cookieName(request), seed, PATIENCE));
    } catch (Refusal refusal) {
      return problem(refusal);
    }
  }

  private WebResponse finish(WebRequest request) {
    // Without the cookie, no state may fit: not even one that was made for an empty seed.
    String seed =
        request.cookies(cookieName(request)).stream()
            .findFirst()
            .orElseGet(() -> UUID.randomUUID().toString());
    try {
      TokenSecret link = logins.finish(attempt(request, seed), request);
      return PageLayout.redirect(Console.SIGN_IN + "#" + link.reveal())
          .with(
              "Set-Cookie",
              BrowserSessions.cookie(request, cookieName(request), "", Duration.ZERO));
    } catch (Refusal refusal) {
      return problem(refusal);
    }
  }

  private static OperatorIssuer.Attempt attempt(WebRequest request, String seed) {
    return new OperatorIssuer.Attempt(seed, request.origin() + CALLBACK);
  }

  private static String cookieName(WebRequest request) {
    return BrowserSessions.name(request) + "-sign-in";
  }

  private static WebResponse problem(Refusal refusal) {
    int status = refusal.toOutcome("").reason() == Reason.UNAUTHENTICATED ? 403 : 503;
    return PageLayout.problem(
        status, "Not signed in", "The sign-in failed: " + refusal.getMessage() + ".");
  }
}
