package dev.capstile.internal.approvals;

import static java.util.Objects.requireNonNull;

import dev.capstile.call.Call;
import dev.capstile.call.Field;
import dev.capstile.internal.call.Identity;
import dev.capstile.internal.json.Json;
import dev.capstile.internal.rules.run.ActiveRun;
import dev.capstile.internal.rules.run.RunSpec;
import dev.capstile.internal.store.Approval;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A Java host's call as it was made, kept with its request so that any replica can make it again.
 *
 * @param call has an idempotency key only if the caller chose one
 */
public record OriginalCall(Identity caller, Call call) {

  /** Empty if the call came through another door. */
  public static Optional<OriginalCall> of(Approval approval) {
    ApprovalDetails details = ApprovalDetails.of(approval);
    Map<String, @Nullable Object> stored = details.original();
    if (stored == null) {
      return Optional.empty();
    }
    Call call = details.call();
    if (stored.containsKey("args")) {
      call = call.withTarget(details.tool(), Json.asObject(stored.get("args")));
    }
    call = call.with(Field.IDEMPOTENCY_KEY, (String) stored.get("key"));
    return Optional.of(new OriginalCall(caller(approval.agentId(), stored), call));
  }

  /** What the request's other details do not say. They show {@code shownArgs}. */
  public Map<String, @Nullable Object> json(Map<String, @Nullable Object> shownArgs) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    Map<String, String> bound = new TreeMap<>();
    caller.bound().forEach((field, value) -> bound.put(field.jsonName(), value));
    json.put("bound", bound);
    json.put("groups", caller.groups());
    ActiveRun run = caller.run();
    json.put(
        "runs", run == null ? List.of() : run.chain().stream().map(OriginalCall::json).toList());
    json.put("key", call.get(Field.IDEMPOTENCY_KEY));
    if (!call.args().equals(shownArgs)) {
      json.put("args", call.args());
    }
    return json;
  }

  private static List<String> json(ActiveRun run) {
    return List.of(run.id(), run.terms().encode(), run.expiresAt().toString());
  }

  private static Identity caller(String agentId, Map<String, @Nullable Object> stored) {
    Identity caller = Identity.of(agentId);
    for (Field field : Field.values()) {
      caller =
          caller.bind(field, (String) Json.asObject(stored.get("bound")).get(field.jsonName()));
    }
    if (stored.get("groups") != null) {
      caller = caller.inGroups(ApprovalDetails.texts(stored.get("groups")));
    }
    for (Object each : (List<?>) requireNonNull(stored.get("runs"))) {
      List<String> run = ApprovalDetails.texts(each);
      caller =
          caller.within(
              new ActiveRun(
                  run.get(0), RunSpec.decode(run.get(1)), Instant.parse(run.get(2)), caller.run()));
    }
    return caller;
  }
}
