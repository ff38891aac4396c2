package dev.capstile.gateway.upstream.oauth;

import dev.capstile.internal.store.StoreException;
import dev.capstile.internal.text.FieldText;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import dev.capstile.service.web.WebRoute;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The two routes that a link leads through. They answer in plain text, so no name can be markup.
 */
final class SignInPages {
  private interface Step {
    WebResponse take(SignInLinks links, String server) throws SignInException;
  }

  private final Function<String, Optional<ServerSignIn>> servers;
  private final Supplier<String> site;

  SignInPages(Function<String, Optional<ServerSignIn>> servers, Supplier<String> site) {
    this.servers = servers;
    this.site = site;
  }

  List<WebRoute> routes() {
    return List.of(
        WebRoute.get(SignInLinks.START, this::start),
        WebRoute.get(SignInLinks.CALLBACK, this::callback));
  }

  private WebResponse start(WebRequest request) {
    String link = request.parameter("link");
    return answer(
        link,
        (links, _) -> page(303, "").with("Location", links.open(site.get(), link).toASCIIString()));
  }

  private WebResponse callback(WebRequest request) {
    return answer(
        request.parameter("state"),
        (links, server) -> {
          SignInLinks.Unconfirmed waiting = links.finish(request::parameter);
          return page(
              200,
              """
              This lets the agents of %s use your account at %s.
              If that is not you, or if somebody sent you the link, close this page and share nothing.

              To finish, give your own agent this code within %d minutes:

                  %s
              """
                  .formatted(
                      FieldText.clip(waiting.actor()),
                      server,
                      CodeFlow.TIME.toMinutes(),
                      waiting.code()));
        });
  }

  private WebResponse answer(String tagged, Step step) {
    String name = SignInLinks.serverOf(tagged);
    try {
      ServerSignIn server =
          servers
              .apply(name)
              .filter(found -> found.settings().perActor())
              .orElseThrow(SignInLinks::expired);
      return step.take(new SignInLinks(server), name);
    } catch (SignInException e) {
      return page(400, "The sign-in failed: " + e.getMessage() + ".\n");
    } catch (StoreException e) {
      return page(503, "The gate cannot reach its ledger. Try again later.\n");
    }
  }

  private static WebResponse page(int status, String text) {
    return new WebResponse(
        status, "text/plain; charset=utf-8", text, Map.of("Referrer-Policy", "no-referrer"));
  }
}
