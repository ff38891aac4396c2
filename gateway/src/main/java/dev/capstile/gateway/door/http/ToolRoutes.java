package dev.capstile.gateway.door.http;

import dev.capstile.call.Call;
import dev.capstile.internal.approvals.ApprovalOptions;
import dev.capstile.internal.call.DeliveryReceipt;
import dev.capstile.internal.call.Door;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.call.Refusal;
import dev.capstile.internal.json.MemoryBudget;
import dev.capstile.internal.json.OverBudget;
import dev.capstile.internal.pipeline.LookupResult;
import dev.capstile.internal.pipeline.Request;
import dev.capstile.service.gate.Gate;
import dev.capstile.service.gate.ListedTool;
import io.helidon.http.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The routes of the call contract. */
record ToolRoutes(Gate gate) {
  /**
   * A client that closes its sending side and waits for the answer, as {@code nc} does, looks like
   * one that has gone. A second is enough for its ordinary calls.
   */
  private static final Executor AFTER_GRACE =
      CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Thread::startVirtualThread);

  List<Route> behind(AuthenticatedRoutes authenticated) {
    return List.of(
        authenticated.guard(Method.POST, "/v1/tools/call", this::call),
        authenticated.guard(Method.GET, "/v1/tools", (http, caller, _) -> list(http, caller)),
        authenticated.guard(
            Method.GET, "/v1/calls/{id}", (http, caller, _) -> lookUp(http, caller)));
  }

  private void call(HttpRequestContext http, Identity caller, JsonNode body) {
    Call call;
    try {
      call = CallReader.read(http.request(), body);
    } catch (Refusal refusal) {
      http.send(HttpReply.of(gate.refuse(Door.HTTP, caller, CallReader.toolName(body), refusal)));
      return;
    }
    var receipt = new DeliveryReceipt();
    var written = new CompletableFuture<Void>();
    receipt.holdUntil(written);
    http.soonAfterGone(() -> AFTER_GRACE.execute(receipt::abandon));
    var approvalOptions = new ApprovalOptions(PreferWait.in(http.request().headers()), null);
    var parent = ContractHeaders.parent(http.request().headers()).orElse(null);
    var request =
        Request.of(Door.HTTP, caller, call)
            .withHints(Map.of(), parent)
            .with(receipt)
            .with(approvalOptions);
    try {
      http.send(HttpReply.of(gate.run(request).outcome()));
      receipt.deliver();
    } finally {
      receipt.abandon();
      written.complete(null);
    }
  }

  private void list(HttpRequestContext http, Identity caller) throws Refusal {
    send(
        http,
        caller,
        HttpReply.ok(
            Map.of("tools", gate.toolsFor(caller).stream().map(ToolRoutes::json).toList())));
  }

  private void lookUp(HttpRequestContext http, Identity caller) throws Refusal {
    String callId = http.request().path().pathParameters().get("id");
    send(
        http,
        caller,
        switch (gate.lookUp(caller, callId)) {
          case LookupResult.Found(var answer) -> HttpReply.ok(answer);
          case LookupResult.Refused(var blocked) -> HttpReply.of(blocked);
        });
  }

  /** Counts a large answer for as long as its client takes to read it. */
  private static void send(HttpRequestContext http, Identity caller, HttpReply reply)
      throws Refusal {
    try (MemoryBudget.Reservation memory = MemoryBudget.HEAP.reserve(caller.caller())) {
      if (reply.content().length > MemoryBudget.SMALL_BYTES) {
        memory.add(reply.content().length);
      }
      http.send(reply);
    } catch (OverBudget e) {
      throw Refusal.of(e, "the answer");
    }
  }

  private static Map<String, @Nullable Object> json(ListedTool tool) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("name", tool.name());
    json.put("effect", tool.effect().name().toLowerCase(Locale.ROOT));
    tool.definition().forEach(json::putIfAbsent);
    return json;
  }
}
