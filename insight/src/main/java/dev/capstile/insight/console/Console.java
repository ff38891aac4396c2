package dev.capstile.insight.console;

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
import dev.capstile.internal.text.ResourceText;
import dev.capstile.service.token.OperatorLogins;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import dev.capstile.service.web.WebRoute;
import java.time.Clock;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The console's routes. Every page and form but the sign-in needs a session with its proof. */
public final class Console {
  /** Where a one-time link leads. Its secret follows as the fragment, which no request carries. */
  public static final String SIGN_IN = "/sign-in";

  /** Carries out the yes or no that a form has sent. */
  private interface Action {
    WebResponse take(WebRequest request, Operator operator, OperatorChoice choice);
  }

  private final BrowserSessions sessions;
  private final List<WebRoute> atIssuer;
  private final Supplier<Policy> policy;
  private final OverviewPage overview;
  private final CallListPage calls;
  private final CallExport export;
  private final CallPage call;
  private final ApprovalListPage approvals;
  private final ApprovalPage approval;
  private final UnknownPage unknown;
  private final AgentsPage agents;
  private final AgentPage agent;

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
    Supplier<Policy> withGrants = () -> grants.addTo(policy.get());
    this.overview = new OverviewPage(history, operations, withGrants, clock);
    this.calls = new CallListPage(history, clock);
    this.export = new CallExport(history, clock);
    this.call = new CallPage(operations, withGrants);
    this.approvals = new ApprovalListPage(operations);
    this.approval = new ApprovalPage(operations);
    this.unknown = new UnknownPage(operations);
    this.agents = new AgentsPage(operations, withGrants, clock);
    this.agent = new AgentPage(operations, withGrants, clock);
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
            WebRoute.post("/sign-out", sessions::signOut),
            data(
                PageLayout.ASSETS + "session", request -> WebResponse.ok("application/json", "{}")),
            data(PageLayout.ASSETS + "suggestions", calls::suggestions),
            data(CallExport.CALLS, export::calls),
            data(CallExport.RESOURCES, export::resources),
            page(MenuSection.OVERVIEW, "/", (request, operator) -> overview.show(request)),
            page(MenuSection.CALLS, "/calls", (request, operator) -> calls.calls(request)),
            page(
                MenuSection.CALLS,
                CallListPage.RESOURCES,
                (request, operator) -> calls.resources(request)),
            page(MenuSection.CALLS, "/calls/{id}", call::show),
            page(
                MenuSection.APPROVALS,
                "/approvals",
                (request, operator) -> approvals.show(request)),
            page(MenuSection.APPROVALS, "/approvals/{id}", approval::show),
            action(MenuSection.APPROVALS, approval::answer),
            page(MenuSection.UNKNOWN, "/unknown", unknown::show),
            action(MenuSection.UNKNOWN, unknown::resolve),
            page(MenuSection.AGENTS, "/agents", (request, operator) -> agents.show(request)),
            page(MenuSection.AGENTS, "/agents/{id}", agent::show),
            action(MenuSection.AGENTS, agent::suspendOrResume),
            WebRoute.get(
                WebRoute.NO_ROUTE,
                request ->
                    PageLayout.problem(
                        404, "No such page", "The console has no page at this address.")));
    return Stream.concat(own, atIssuer.stream()).map(Console::guarded).toList();
  }

  /** What only the script asks for. */
  private WebRoute data(String path, WebRoute.Handler handler) {
    return WebRoute.get(
        path,
        request ->
            sessions.reading(request).isPresent()
                ? handler.handle(request)
                : PageLayout.problem(
                    401, "Not signed in", "This is only for the console's own pages."));
  }

  private WebRoute page(
      MenuSection section, String path, BiFunction<WebRequest, Operator, Page> page) {
    return WebRoute.get(
        path,
        request -> {
          OperatorCredential session = sessions.reading(request).orElse(null);
          if (session == null) {
            return sessions.hasOnlyCookie(request)
                ? PageLayout.empty()
                : PageLayout.signIn(401, !atIssuer.isEmpty());
          }
          Operator operator = Operator.of(session);
          var layout = new PageLayout(section, operator, policy.get().spec().observedAgents());
          return layout.around(page.apply(request, operator));
        });
  }

  private WebRoute action(MenuSection section, Action action) {
    return WebRoute.post(
        section.path() + "/{id}",
        request ->
            sessions
                .acting(request)
                .map(session -> take(action, request, Operator.of(session)))
                .orElseGet(
                    () ->
                        PageLayout.problem(
                            403,
                            "Nothing was changed",
                            "This browser's session has ended, or the form came from elsewhere.")));
  }

  private static WebResponse take(Action action, WebRequest request, Operator operator) {
    return OperatorChoice.in(request)
        .map(choice -> action.take(request, operator, choice))
        .orElseGet(
            () -> PageLayout.problem(400, "Nothing was changed", "The form gave no answer."));
  }

  private static WebRoute asset(String name, String type) {
    var response = WebResponse.ok(type + "; charset=utf-8", ResourceText.of(Console.class, name));
    return WebRoute.get(PageLayout.ASSETS + name, request -> response);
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
