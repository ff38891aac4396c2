package dev.capstile.gateway.door.http;

import static java.util.Objects.requireNonNull;

import dev.capstile.gateway.contract.JsonTrees;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.rules.run.PreflightJson;
import dev.capstile.internal.store.AuditTime;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.token.AgentTokens;
import dev.capstile.service.token.RunTokens;
import io.helidon.http.Method;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The routes that start a run, and that ask whether one could start. */
final class RunRoutes {
  private final Gate gate;
  private final RunTokens tokens;

  RunRoutes(Gate gate) {
    this.gate = gate;
    this.tokens = new RunTokens(gate);
  }

  List<Route> behind(AuthenticatedRoutes authenticated) {
    return List.of(
        authenticated.guard(Method.POST, "/v1/runs", this::start),
        authenticated.guard(Method.POST, "/v1/preflight", this::preflight));
  }

  private void start(HttpRequestContext http, Identity caller, JsonNode body) throws Refusal {
    var request = RunRequest.read(http.request(), body, gate);
    AgentTokens.Created created =
        tokens.start(caller, request.fields(), request.terms(), request.ttl(), request.prompt());
    http.send(
        HttpReply.ok(
            JsonTrees.object()
                .put("runId", requireNonNull(created.token().run()).id())
                .put("token", created.secret().reveal())
                .put("expiresAt", AuditTime.format(created.token().expiresAt()))));
  }

  private void preflight(HttpRequestContext http, Identity caller, JsonNode body) throws Refusal {
    var request = RunRequest.read(http.request(), body, gate);
    RunTokens.requireTrustedFor(request.prompt(), caller);
    http.send(
        HttpReply.ok(
            PreflightJson.of(tokens.preflight(caller, request.fields(), request.terms()))));
  }
}
