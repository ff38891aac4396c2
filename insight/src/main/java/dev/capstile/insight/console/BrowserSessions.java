package dev.capstile.insight.console;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.service.token.OperatorLogins;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A browser's session, in two halves. Browsers send a host's cookies to all of its ports, so on
 * loopback any server that an agent starts may get the cookie. To read or to act therefore takes
 * the proof as well, which is in no page. The script keeps it in storage that only this origin can
 * read, and sends it with each form and with each request for a page's content.
 */
record BrowserSessions(OperatorLogins logins) {
  private static final String PROOF_HEADER = "Capstile-Proof";

  /** Answers the script with the proof, or with why there is none. */
  WebResponse signIn(WebRequest request) throws Refusal {
    if (!isFromOwnPage(request)) {
      throw new Refusal(Reason.IDENTITY_MISMATCH, "sign in on the console's own page");
    }
    OperatorLogins.Session session =
        logins.signIn(request.parameter("key").strip(), request.peer());
    Duration lifetime =
        Duration.between(session.credential().created().at(), session.credential().expiresAt());
    return WebResponse.ok("application/json", Json.write(Map.of("proof", session.proof().reveal())))
        .with("Set-Cookie", cookie(request, name(request), session.cookie(), lifetime));
  }

  /** Takes no proof, so that a browser which has lost it can still end its session. */
  WebResponse signOut(WebRequest request) throws Refusal {
    if (!isFromOwnPage(request)) {
      throw new Refusal(Reason.IDENTITY_MISMATCH, "sign out on the console's own page");
    }
    cookies(request).flatMap(cookie -> logins.session(cookie).stream()).forEach(logins::signOut);
    return PageLayout.redirect(Console.SIGN_IN)
        .with("Set-Cookie", cookie(request, name(request), "", Duration.ZERO));
  }

  /** The session in which this request may read. */
  Optional<OperatorCredential> reading(WebRequest request) {
    return session(request, request.header(PROOF_HEADER).orElse(""));
  }

  /** Whether a signed-in browser is opening an address, which it does without the proof. */
  boolean hasOnlyCookie(WebRequest request) {
    return request.header(PROOF_HEADER).isEmpty()
        && cookies(request).anyMatch(cookie -> logins.session(cookie).isPresent());
  }

  /** The session in which this request may change something. */
  Optional<OperatorCredential> acting(WebRequest request) {
    return session(request, request.parameter("proof"));
  }

  private Optional<OperatorCredential> session(WebRequest request, String proof) {
    return cookies(request)
        .filter(cookie -> isFromOwnPage(request))
        .flatMap(cookie -> logins.session(cookie, proof).stream())
        .findFirst();
  }

  /** The door also admits the origins that may call tools, which have no business here. */
  private static boolean isFromOwnPage(WebRequest request) {
    return request.header("Sec-Fetch-Site").map("same-origin"::equals).orElse(true);
  }

  /** Another port may have set one of the same name. Each costs a read, so few are tried. */
  private static Stream<String> cookies(WebRequest request) {
    return request.cookies(name(request)).stream().limit(3);
  }

  /** Lax, so that a link in an alert opens its page; no GET changes anything. */
  static String cookie(WebRequest request, String name, String value, Duration lifetime) {
    return name
        + "="
        + value
        + "; Path=/; HttpOnly; SameSite=Lax; Max-Age="
        + lifetime.toSeconds()
        + (request.isSecure() ? "; Secure" : "");
  }

  static String name(WebRequest request) {
    return request.isSecure() ? "__Host-capstile" : "capstile";
  }
}
