package dev.capstile.service.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.capstile.call.Reason;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.JsonBytes;
import dev.capstile.internal.operations.NotPermitted;
import dev.capstile.internal.operations.OperatorActions;
import dev.capstile.internal.rules.Policy;
import dev.capstile.internal.store.StoreException;
import dev.capstile.service.token.OperatorLogins;
import dev.capstile.service.web.WebRequest;
import dev.capstile.service.web.WebResponse;
import dev.capstile.service.web.WebRoute;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The routes under {@code /v1/admin}, which take an operator's key as the bearer token. */
public final class AdminRoutes {
  private static final String BASE = "/v1/admin";
  private static final String WHY = "why";

  private interface Handler {
    WebResponse handle(AdminRequest request) throws Refusal;
  }

  private final OperatorLogins logins;
  private final AdminQueries queries;
  private final AdminActions actions;

  /** {@code policy} gives the policy of the current configuration. */
  public AdminRoutes(OperatorLogins logins, OperatorActions operations, Supplier<Policy> policy) {
    this.logins = logins;
    this.queries = new AdminQueries(operations);
    this.actions = new AdminActions(operations, policy);
  }

  /** For a door to serve. */
  public List<WebRoute> routes() {
    return List.of(
        get("/approvals", queries::approvals, "after", "limit"),
        get("/approvals/{id}", queries::approval),
        post("/approvals/{id}/approve", request -> actions.answer(request, true), WHY),
        post("/approvals/{id}/reject", request -> actions.answer(request, false), WHY),
        get("/calls", queries::calls, "agentId", "actorId", "tool", "outcome", "after", "limit"),
        post("/calls/{id}/resolve", actions::resolve, "happened", WHY),
        get("/suspensions", queries::suspensions, "after", "limit"),
        post("/agents/{agent}/suspend", actions::suspend, "actorId", WHY),
        post("/agents/{agent}/resume", actions::resume, "actorId", WHY),
        post("/erase", actions::erase, "actorId", WHY),
        get("/audit", queries::audit, "after", "limit"));
  }

  static WebResponse ok(Object json) {
    return WebResponse.ok("application/json", new String(JsonBytes.of(json), UTF_8));
  }

  /** A refusal for a reason that no call of a tool has. */
  static WebResponse refused(int status, String reason, String message) {
    String json =
        ok(new TreeMap<>(Map.of("outcome", "blocked", "reason", reason, "message", message)))
            .body();
    return new WebResponse(status, "application/json", json, Map.of());
  }

  static WebResponse unknownApproval() {
    return refused(
        404,
        "unknown_approval",
        "no request has this id: it was used, has expired, or was never made");
  }

  private WebRoute get(String path, Handler handler, String... parameters) {
    return WebRoute.get(BASE + path, http -> answer(http, handler, List.of(parameters), List.of()));
  }

  private WebRoute post(String path, Handler handler, String... members) {
    return WebRoute.post(BASE + path, http -> answer(http, handler, List.of(), List.of(members)));
  }

  private WebResponse answer(
      WebRequest http, Handler handler, List<String> parameters, List<String> members)
      throws Refusal {
    try {
      return handler.handle(AdminRequest.read(logins.bearerOf(http), http, parameters, members));
    } catch (NotPermitted e) {
      return refused(403, "not_permitted", String.valueOf(e.getMessage()));
    } catch (StoreException e) {
      // The cause names the ledger's place, and the sender may be a stranger.
      throw new Refusal(Reason.STORE_UNAVAILABLE, "the ledger is not answering; try again");
    }
  }
}
