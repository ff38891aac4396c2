package dev.capstile.insight.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.grants.LiveGrants;
import dev.capstile.internal.operations.NotPermitted;
import dev.capstile.internal.operations.Operator;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.CallHistory;
import dev.capstile.internal.store.OperatorCredential;
import dev.capstile.internal.store.Store;
import dev.capstile.internal.store.StoreException;
import dev.capstile.service.token.OperatorLogins;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import dev.capstile.service.web.WebRoute;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The console's routes. Every page and form but the sign-in needs a session with its proof. */
public final class Console {
  /** Where a one-time link leads. Its secret follows as the fragment, which no request carries. */
  public static final String SIGN_IN = "/sign-in";

  private final BrowserSessions sessions;
  private final List<WebRoute> atIssuer;
  private final Supplier<Policy> policy;
  private final OverviewPage overview;
  private final CallListPage calls;
  private final CallPage call;
  private final ApprovalPages approvals;
  private final UnknownPage unknown;
  private final AgentsPage agents;

  /** {@code policy} gives the policy of the current configuration. */
  public Console(
      Store store,
      OperatorLogins logins,
      Supplier<Policy> policy,
      OperatorActions operations,
      Clock clock) {
    CallHistory history = operations.audit().history();

    var grants = new LiveGrants(store.grants(), clock);
    this.sessions = new BrowserSessions(logins);
    this.atIssuer =
        logins.issuer().map(issuer -> new IssuerSignInRoutes(issuer).routes()).orElse(List.of());
    this.policy = policy;
    this.overview = new OverviewPage(history, operations, policy, clock);
    this.calls = new CallListPage(history);
    this.call = new CallPage(operations.audit());
    this.approvals = new ApprovalPages(operations);
    this.unknown = new UnknownPage(operations);
    this.agents = new AgentsPage(history, () -> grants.addTo(policy.get()));
  }

  /** For a door to serve. */
  public List<WebRoute> routes() {
    Stream<WebRoute> own =
        Stream.of(
            asset("console.css", "text/css"),
            asset("console.js", "text/javascript"),
            asset("icon.svg", "image/svg+xml"),
            WebRoute.get(SIGN_IN, request -> PageLayout.signIn(200, !atIssuer.isEmpty())),
            WebRoute.post(SIGN_IN, sessions::signIn),
            form("/sign-out", sessions::signOut),
            page(MenuSection.OVERVIEW, "", overview::show),
            page(MenuSection.CALLS, "", calls::show),
            page(MenuSection.CALLS, "/{id}", call::show),
            page(MenuSection.APPROVALS, "", request -> approvals.list()),
            page(MenuSection.APPROVALS, "/{id}", approvals::show),
            action(MenuSection.APPROVALS, approvals::answer),
            page(MenuSection.UNKNOWN, "", unknown::show),
            action(MenuSection.UNKNOWN, unknown::resolve),
            page(MenuSection.AGENTS, "", agents::show));
    return Stream.concat(own, atIssuer.stream()).map(Console::guarded).toList();
  }

  private WebRoute page(MenuSection section, String below, Function<WebRequest, Page> page) {
    return WebRoute.get(
        section.path() + below,
        request -> {
          OperatorCredential session = sessions.reading(request).orElse(null);
          if (session == null) {
            return sessions.hasOnlyCookie(request)
                ? PageLayout.empty()
                : PageLayout.signIn(401, !atIssuer.isEmpty());
          }
          var layout =
              new PageLayout(section, session.operator(), policy.get().spec().observedAgents());
          return layout.around(page.apply(request), Notice.in(request));
        });
  }

  private WebRoute action(MenuSection section, BiFunction<WebRequest, Operator, WebResponse> act) {
    return form(
        section.path() + "/{id}", (request, session) -> act.apply(request, Operator.of(session)));
  }

  private WebRoute form(String path, BiFunction<WebRequest, OperatorCredential, WebResponse> act) {
    return WebRoute.post(
        path,
        request ->
            sessions
                .acting(request)
                .map(session -> act.apply(request, session))
                .orElseGet(
                    () ->
                        PageLayout.problem(
                            403,
                            "Nothing was changed",
                            "This browser's session has ended, or the form came from elsewhere.")));
  }

  private static WebRoute asset(String name, String type) {
    try (InputStream in = requireNonNull(Console.class.getResourceAsStream(name))) {
      var response = WebResponse.ok(type + "; charset=utf-8", new String(in.readAllBytes(), UTF_8));
      return WebRoute.get(PageLayout.ASSETS + name, request -> response);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Adds what every answer must carry, and keeps the ledger's failures from strangers. */
  private static WebRoute guarded(WebRoute route) {
    return new WebRoute(
        route.method(),
        route.path(),
        request ->
            answer(route, request)
                .with(
                    "Content-Security-Policy",
                    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
                // With no-referrer, browsers would send "Origin: null" with the console's own
                // forms.
                .with("Referrer-Policy", "same-origin")
                .with("Cross-Origin-Opener-Policy", "same-origin")
                .with("Cross-Origin-Resource-Policy", "same-origin"));
  }

  private static WebResponse answer(WebRoute route, WebRequest request) throws Refusal {
    try {
      return route.handler().handle(request);
    } catch (NotPermitted e) {
      return PageLayout.problem(403, "Nothing was changed", e.getMessage() + ".");
    } catch (StoreException e) {
      return PageLayout.problem(
          503,
          "The ledger is not answering",
          "Try again shortly. 'capstile audit' names the cause.");
    }
  }
}
